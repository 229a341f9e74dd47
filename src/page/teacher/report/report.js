// The report, which alone shows real names: on homework, on a lesson, or on all lessons.

import { act, button, h, homework, menu, numeral, state, t } from "../../core/index.js";
import { badge, ranked } from "../../play/teams.js";
import { classPath, go, goButton } from "../base/address.js";
import { className } from "../base/current.js";
import { dateOf, timeOf } from "../base/dates.js";
import { fitting, teacher } from "../base/state.js";
import { backButton, keptNote } from "../base/leaving.js";
import { admitButton } from "../base/admitting.js";
import { accepted } from "./accepting.js";
import { lessonDate, listsMatches, markedWords, openReport } from "./fetching.js";
import { pupils } from "./pupils.js";
import { grids, mostMissed } from "./spelling.js";
import { reportFile } from "./spreadsheet.js";
import { downloadButtons, table } from "./table.js";

/** The menu of lessons, the latest first. @param {HostReport} report */
function lessonMenu({ lesson, lessons }) {
  const named = lessons.map(({ number, date, title }) => [`${number}`, `${dateOf(date)} · ${title}`]);
  if (lessons.length < 2) return named.map(([, name]) => h("p", { dir: "auto" }, name));
  const choose = act((/** @type {string} */ number) => go(classPath(`report/${number || "all"}`), true));
  return menu(t("lesson"), [...named.reverse(), ["", t("all_lessons")]], lesson ?? "", choose);
}

/** When `work` is due, and how many have finished it. @param {Homework} work @param {HostReport} report */
function summary({ due, kind }, { players }) {
  const counts = {
    finished: players.filter(({ finished }) => finished).length,
    started: players.filter(({ left, started }) => started || !left).length,
  };
  return h(
    "p",
    {},
    kind === "test" ? t("kind_test") : t("homework_due", { due: timeOf(due) }),
    " · ",
    t("finished_by", counts),
  );
}

/** The words that were played as hangman, if any. @param {HostReport} report */
function hardest({ words }) {
  const average = new Intl.NumberFormat(state.language, {
    minimumFractionDigits: 1,
    maximumFractionDigits: 1,
  });
  const rows = words
    .filter(({ missed }) => missed === undefined)
    .map((word) => [word.puzzle, t("part_of", word), average.format(word.average_misses)]);
  return (
    rows.length > 0 &&
    table(
      t("hardest_words"),
      ["puzzle_column", "head_solved", "head_average"].map((head) => t(head)),
      rows,
    )
  );
}

/** The teams' scores, if there were teams. @param {HostReport} report */
function teams({ team_scores = [] }) {
  const rows = ranked(team_scores).map(({ number, score }) => [badge(number), numeral(score)]);
  return rows.length > 0 && table(t("teams"), [t("head_team"), t("head_score")], rows);
}

/** The teams of each match, with their pupils, if there were several. @param {HostReport} report */
function matches(report) {
  const rows = report.matches.flatMap(({ lesson, teams }, at) =>
    ranked(teams).map(({ number, score }) => {
      const members = report.players.filter(({ match_teams }) => match_teams[at] === number);
      const names = members.map(({ name, alias }, place) => [place > 0 && ", ", h("bdi", {}, name ?? alias)]);
      return [
        numeral(at + 1) + lessonDate(lesson, report),
        badge(number),
        numeral(score),
        h("span", {}, names),
      ];
    }),
  );
  const heads = ["head_match", "head_team", "head_score", "players"].map((head) => t(head));
  return listsMatches(report) && table(t("matches"), heads, rows);
}

/** Whether any two rows of `report` have one name. @param {HostReport} report */
function hasNamesakes({ players }) {
  const names = players.flatMap(({ name }) => name?.toLowerCase() ?? []);
  return new Set(names).size < names.length;
}

/** The report's screen. @param {HostReport} report */
export function report(report) {
  const [work, isMarked] = [homework(), markedWords(report).length > 0];
  const lesson = report.lessons.find(({ number }) => number === report.lesson);
  const title = work ? (work.title ?? fitting("untitled")) : lesson?.title || className();
  return h(
    `div.report.${isMarked ? "marked" : ""}`,
    {},
    h("h1", { dir: work && "auto" }, work ? title : t("report")),
    (!work || teacher().current?.token) && h("p", { key: "class", dir: "auto" }, className()),
    work ? summary(work, report) : lessonMenu(report),
    h(
      "p.actions",
      {},
      downloadButtons("download", () => reportFile(report.lesson)),
      button(t("print"), () => print()),
      !state.room &&
        button(
          t("refresh"),
          act(() => openReport(report.lesson)),
        ),
      state.place && admitButton(report.kicked, () => openReport(report.lesson)),
      state.about.keep_days && hasNamesakes(report) && goButton("merge_rows", classPath("pupils")),
      backButton(),
    ),
    isMarked && [grids(report), accepted(report), mostMissed(report, title)],
    teams(report),
    matches(report),
    pupils(report.players),
    hardest(report),
    keptNote(),
  );
}
