// Every screen of the teacher's, by the name that its address gives.

import { homework, state } from "../core/index.js";
import { classPath, go, workPath } from "./base/address.js";
import { current } from "./base/current.js";
import { fetchClasses } from "./base/links.js";
import { teacher } from "./base/state.js";
import { aidsScreen } from "./class/aids.js";
import { cardsScreen, fetchCards } from "./class/cards.js";
import { deleting } from "./class/deleting.js";
import { groupsScreen } from "./class/groups.js";
import { privateLink } from "./class/link.js";
import { overview } from "./class/overview.js";
import { pupilScreen } from "./class/pupil.js";
import { pupilsScreen } from "./class/pupils.js";
import { fetchReview } from "./class/review.js";
import { rosterScreen } from "./class/roster.js";
import { yearScreen } from "./class/year.js";
import { backupScreen, openBackup } from "./desk/backup.js";
import { home, lists, newClass, openOwnLists } from "./desk/home.js";
import { linkScreen } from "./desk/link.js";
import { editor, fetchAssigned } from "./homework/editor.js";
import { handout } from "./homework/handout.js";
import { setup as homeworkSetup } from "./homework/setup.js";
import { ending } from "./lesson/ending.js";
import { fetchColumn } from "./markbook/marks.js";
import { isFresh, revise } from "./setup/lesson.js";
import { projector } from "./lesson/projector.js";
import { fetchPages, pagesScreen } from "./markbook/child.js";
import { markbookScreen, openBook, showLatest } from "./markbook/screen.js";
import { openPlan, planScreen } from "./plan/screen.js";
import { openReport } from "./report/fetching.js";
import { report } from "./report/report.js";
import { openLists } from "./setup/opening.js";
import { setup } from "./setup/setup.js";
import { recorderScreen, recordingList, recordingWork } from "./voice/recorder.js";
import { openPapers, paperScreen } from "./week/paper.js";
import { readingScreen, sheetsScreen } from "./week/sheets.js";
import { followTest, testScreen } from "./week/test.js";
import { openWeek, weekScreen } from "./week/week.js";

/** What `draw` makes of the room and its board, while there are those. @param {(room: Room, board: Board) => Child} draw */
const inRoom = (draw) => () => state.room && state.board && draw(state.room, state.board);

/** Likewise for homework. @param {(work: Homework) => Child} draw */
const inWork = (draw) => () => [homework()].map((work) => work && draw(work));

/** Starts to fetch the lists. A screen is drawn without waiting for them. */
const withLists = () => void openLists();

/** The report that has been fetched. */
const drawReport = () => [teacher().report].map((fetched) => fetched && report(fetched));

/** Fetches the report on the `lesson` with this number, on "all", or else on the latest. @param {string} lesson */
function loadReport(lesson) {
  withLists();
  return openReport(lesson ? Number(lesson) || null : undefined);
}

/** @type {Record<string, Route>} */
export const ROUTES = {
  "/desk": { load: () => fetchClasses().then(withLists), draw: home },
  "/backup": { load: () => fetchClasses().then(openBackup), draw: backupScreen },
  "/link": { draw: linkScreen },
  "/lists": { isSetup: true, load: () => openLists().then(openOwnLists), draw: lists },
  "/record": { isSetup: true, load: recordingList, draw: recorderScreen },
  "/new": { isSetup: true, draw: newClass },
  "/lesson": { isSetup: true, load: withLists, draw: () => setup(null) },
  "/homework": { isSetup: true, load: withLists, draw: homeworkSetup },

  "class/": { load: () => current().due && go(workPath("", 1), true), draw: overview },
  "class/pupils": { draw: pupilsScreen },
  "class/roster": { draw: rosterScreen },
  "class/pupil": {
    load: (number) => Promise.all([fetchPages(number), fetchReview(number)]),
    draw: pupilScreen,
  },
  "class/cards": { load: fetchCards, draw: cardsScreen },
  "class/report": { isInRoom: true, load: loadReport, draw: drawReport },
  "class/link": { draw: privateLink },
  "class/delete": { isInRoom: true, draw: deleting },
  "class/homework": { isSetup: true, load: withLists, draw: homeworkSetup },

  "class/groups": { draw: groupsScreen },
  "class/aids": { draw: aidsScreen },
  "class/record": { load: recordingWork, draw: recorderScreen },
  "class/plan": { load: openPlan, draw: planScreen },
  "class/week": { load: openWeek, draw: weekScreen },
  "class/test": { load: followTest, draw: testScreen },
  "class/sheets": { load: fetchColumn, draw: sheetsScreen },
  "class/reading": { load: fetchColumn, draw: readingScreen },
  "class/paper": { load: openPapers, draw: paperScreen },
  "class/markbook": { load: openBook, draw: markbookScreen, drawn: showLatest },
  "class/pages": { load: fetchPages, draw: pagesScreen },
  "class/year": { draw: yearScreen },

  "class/open": {
    place: "room",
    load: () => state.room && go(classPath(isFresh(state.room) ? "setup" : "lesson"), true),
    draw: () => null,
  },
  "class/setup": {
    place: "room",
    isSetup: true,
    load: () => state.room && (withLists(), revise(state.room)),
    draw: inRoom(setup),
  },
  "class/lesson": { place: "room", draw: inRoom(projector) },
  "class/end": { place: "room", draw: inRoom(ending) },

  "work/": { place: "work", load: fetchAssigned, draw: inWork(handout) },
  "work/report": { place: "work", load: () => loadReport("all"), draw: drawReport },
  "work/words": { place: "work", load: fetchAssigned, draw: inWork(editor) },
  "work/link": { place: "work", draw: privateLink },
  "work/delete": { place: "work", draw: deleting },
};
