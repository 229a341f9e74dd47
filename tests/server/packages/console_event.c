/* Tells the server that its window is closing ("close") or that Windows is ("shutdown").
 * No call sends those events. Windows starts a thread at CtrlRoutine in the process, and so does this. */
#include <string.h>
#include <windows.h>

#include <tlhelp32.h>

int main(int count, char **arguments) {
    DWORD_PTR event = count > 1 && !strcmp(arguments[1], "close") ? CTRL_CLOSE_EVENT : CTRL_SHUTDOWN_EVENT;
    void *routine = GetProcAddress(GetModuleHandleA("kernelbase.dll"), "CtrlRoutine");
    HANDLE all = CreateToolhelp32Snapshot(TH32CS_SNAPPROCESS, 0);
    PROCESSENTRY32 entry = {.dwSize = sizeof entry};
    for (BOOL more = Process32First(all, &entry); more; more = Process32Next(all, &entry)) {
        if (!strcmp(entry.szExeFile, "hangman-server.exe")) {
            HANDLE server = OpenProcess(PROCESS_ALL_ACCESS, FALSE, entry.th32ProcessID);
            return !CreateRemoteThread(server, NULL, 0, routine, (void *)event, 0, NULL);
        }
    }
    return 1;
}
