// The server's gradebook, in the teacher's language and time zone, as a file.

import { homework, t } from "../../core/index.js";
import { teamName } from "../../play/teams.js";
import { forBox } from "../base/dates.js";
import { download } from "../base/download.js";
import { fetchReport, lessonDate, wordHeading } from "./fetching.js";
import { flags } from "./pupils.js";

/** `text` as a cell that no spreadsheet runs as a formula. @param {string} text */
const inert = (text) => text.replace(/^[=+\-@＝＋－＠]/, "'$&");

/** A `cell` of `report` in words. @param {Cell} cell @param {HostReport} report */
function worded(cell, report) {
  if (cell === null || typeof cell !== "object") return typeof cell === "string" ? inert(cell) : (cell ?? "");
  const { head, match, word, lesson, date, typed, right, team, score } = cell;
  const heading = t(`head_${head?.toLowerCase().replace(" ", "_")}`);
  if (head) return match ? `${t("head_match")} ${match}${lessonDate(lesson, report)}: ${heading}` : heading;
  if (word) return inert(wordHeading({ puzzle: word, lesson }, report));
  if (date) return forBox(date).replace("T", " ");
  if (team) return teamName(team);
  // A spreadsheet reads a fraction with the decimal sign of its own country.
  if (score) return Number(score).toLocaleString(undefined, { useGrouping: false });
  // The sign keeps it text, whatever was typed.
  return `${right ? "✓" : "✗"} ${typed ?? ""}`.trim();
}

/** Saves the report on a `lesson`, or on all. @param {number | null} lesson */
export async function downloadReport(lesson) {
  const [report, work] = [await fetchReport(lesson, "cells"), homework()];
  const only = report.lessons.find(({ number }) => number === lesson || report.lessons.length === 1);
  const day = new Date(only?.date ?? Date.now()).toLocaleDateString("sv");
  const title = work ? work.title : (only?.title ?? t("all_lessons"));
  const notes = [t("note"), ...report.players.map((player) => flags(player).join(", "))];
  const rows = report.cells.map((row, at) => [...row.map((cell) => worded(cell, report)), notes[at] ?? ""]);
  download(`${[t("report_file"), title, day].filter(Boolean).join(" ")}.csv`, rows);
}
