@echo off
setlocal
title Word games: keep this window open
rem Opened inside the zip, this file is copied out alone.
if not exist "%~dp0hangman-server.exe" goto still_zipped

echo The games run for as long as this window is open. To stop them, close it.
echo.
rem A line for each pupil's connection would push the addresses off the screen.
set RUST_LOG=warn
"%~dp0hangman-server.exe" --lan --open %*
if errorlevel 1 pause
exit /b

:still_zipped
echo First right-click the zip file, and choose "Extract All".
echo Then open "Teach a class" in the new folder.
pause
exit /b 1
