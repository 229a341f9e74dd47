// The server's gradebook, in the teacher's language and time zone, as the rows of a file.

import { homework, t } from "../../core/index.js";
import { teamName } from "../../play/teams.js";
import { fetchClass } from "../base/current.js";
import { dayOf, forBox } from "../base/dates.js";
import { teacher } from "../base/state.js";
import { fetchReport, lessonDate, markedWords, outOf, wordHeading } from "./fetching.js";
import { flags } from "./pupils.js";

/** A `cell` of `report` in words. @param {Cell} cell @param {HostReport} report */
function worded(cell, report) {
  if (cell === null || typeof cell !== "object") return cell ?? "";
  const { head, match, word, lesson, date, typed, right, team, score } = cell;
  const heading = t(`head_${head?.toLowerCase().replace(" ", "_")}`);
  if (head) return match ? `${t("head_match")} ${match}${lessonDate(lesson, report)}: ${heading}` : heading;
  if (word) return wordHeading({ puzzle: word, lesson }, report);
  if (date) return forBox(date).replace("T", " ");
  if (team) return teamName(team);
  if (score) return Number(score);
  return `${right ? "✓" : "✗"} ${typed ?? ""}`.trim();
}

/** The cells of `report` in words, with its words in the screen's order, and what each mark is out of. @param {HostReport} report */
function rowsOf(report) {
  const start = report.cells[0].findIndex((cell) => typeof cell === "object" && cell?.head === "First try");
  const marked = markedWords(report).map(({ place }) => place);
  const places = [...marked, ...[...report.words.keys()].filter((place) => !marked.includes(place))];
  return report.cells.map((cells, at) => {
    const player = report.players[at - 1];
    const row = cells.map((cell) => worded(cell, report));
    const id = teacher().current?.pupils.find(({ number }) => number === player?.number)?.id;
    const most = player && outOf(player);
    if (start >= 0) {
      const words = places.map(
        (place) => row[start + 2 + place] + (player?.shown?.[place] ? ` (${t("was_shown")})` : ""),
      );
      const counts = at && !most ? ["", ""] : row.slice(start, start + 2);
      row.splice(start, 2 + words.length, ...counts, ...words);
    }
    const isAbsent = player && !most && homework()?.ended;
    const notes = player
      ? [
          ...(isAbsent ? [t("absent")] : []),
          ...flags(player),
          ...(player.studied ? [t("used_learning")] : []),
        ].join(", ")
      : "";
    const last = at ? [notes, id ?? "", most ?? ""] : [t("note"), t("head_id"), t("head_out_of")];
    return [...row, ...last.slice(0, start < 0 ? 2 : 3)];
  });
}

/** The name and the rows of the report on a `lesson`, or on all. @param {number | null} lesson @returns {Promise<[string, (string | number)[][]]>} */
export async function reportFile(lesson) {
  // The class has the pupils' IDs, but a report must not wait for a database that is in trouble.
  const [report] = await Promise.all([
    fetchReport(lesson, "cells"),
    teacher().current ?? fetchClass().catch(() => {}),
  ]);
  const work = homework();
  const only = report.lessons.find(({ number }) => number === lesson || report.lessons.length === 1);
  const title = work ? work.title : (only?.title ?? t("all_lessons"));
  return [
    [t("report_file"), title, dayOf(only?.date ?? Date.now())].filter(Boolean).join(" "),
    rowsOf(report),
  ];
}
