// The shapes that the page is sent, which `protocol.md` defines, and those of its own state.

type Child = Node | string | number | false | null | undefined | Child[];
type Texts = Record<string, string | Partial<Record<Intl.LDMLPluralRule, string>>>;

interface Team {
  number: number;
  /** In English, so the page goes by the number. */
  name: string;
  score: number;
}
/** A team or a player. */
interface Ranked extends Team {
  rank: number | null;
}
interface Standing extends Ranked {
  misses: number;
  points: number;
}
interface Results {
  round: number;
  solution: string;
  solution_meaning: string | null;
  standings: Standing[];
  more_tied: number;
  played: number;
  solved: number;
  spelt_by?: number;
}
interface Move {
  number: number;
  name: string;
  result: string;
  letter: string | null;
}
interface Member {
  number: number;
  name: string;
  team: number | null;
  away: boolean;
  no_show: boolean;
  absent: boolean;
  status: string;
  found: number | null;
  letters: number | null;
  score: number | null;
}

interface Room {
  code: string | null;
  class: boolean;
  game: string;
  list: string;
  entries: number;
  settings: Record<string, string>;
  members: Member[];
  you: number;
  name_taken: boolean;
  round: number;
  rounds: number | null;
  results: Results | null;
  final_standings: Standing[] | null;
  final_more_tied: number | null;
  lesson: number | null;
  lessons: number;
  kicked: number;
  needs_cards?: boolean;
}

/** Something that is set for a child. */
interface Work {
  number: number;
  title: string | null;
  kind: string;
  due: string | null;
  words: number | null;
  left: number | null;
  ended?: boolean;
}

interface Homework {
  title: string | null;
  kind: string;
  /** Only for a test. */
  ended?: boolean;
  position?: number;
  /** Whether it has a learning step and a rescue by copying, and whether the pupil has used that step. */
  learn?: boolean;
  copy?: boolean;
  studied?: boolean;
  /** What the board is for, unless it is being asked, and the word while that is on show. */
  activity?: "look" | "write" | "game";
  word?: string;
  right_ends?: [number, number];
  due: string;
  words: number;
  learned: number | null;
  left: number;
  /** Only its teacher is told. */
  code: string | null;
}
/** What a teacher has given one child. */
interface Aids {
  large?: boolean;
  tint?: boolean;
  no_clock?: boolean;
  words?: number;
  keys?: string;
}
interface Learning {
  puzzle: string;
  attempt: string | null;
  first_try: boolean;
  learned: boolean;
}

/** The fields of every message. Those of the board are null without one. */
interface Board {
  type: "reply" | "notice";
  event: string;
  game: string | null;
  in_room: boolean;
  unsaved?: boolean;
  list: string | null;
  clue: string | null;
  mask: (string | null)[] | null;
  guesses: string[];
  missed: string[];
  alphabet: string;
  available: string[];
  scripts: string[];
  tries: number;
  misses: number;
  misses_left: number | null;
  outcome: string | null;
  answer: string | null;
  daily: string | null;
  progress?: string | null;
  speech?: string | null;
  clueless?: boolean;
  say?: string | null;
  sentence?: string;
  recording?: boolean;
  attempt?: string | null;
  spelt?: boolean | null;
  homework?: Homework;
  turn?: number;
  turn_name?: string;
  typed?: boolean;
  phase?: "lobby" | "round" | "pause" | "final";
  seconds_left?: number | null;
  counting?: boolean;
  held?: boolean;
  /** Only in a room with teams. */
  teams?: Team[];
  team?: number | null;
  turn_team?: number | null;
  step: number;
  expect: string;
}

interface About {
  keep_days: number | null;
  needs_key: boolean;
  contact?: string;
}

/** A message, with the fields that only some events have. */
type Message = Board &
  About &
  Results &
  Move & {
    code: string;
    word: string;
    token: string | null;
    alias: string | null;
    room?: Room | null;
    rounds: number | null;
    settings: Room["settings"];
    lists?: string[];
    found: boolean;
    removed?: string | null;
    results?: Learning[];
    entries: NumberedEntry[];
    items?: Work[];
    aids?: Aids;
  };

interface HostReport {
  players: {
    number: number;
    name: string | null;
    alias: string | null;
    solved: number;
    played: number;
    misses: number;
    score: number;
    left: boolean;
    team?: number | null;
    match_teams: (number | null)[];
    marks: (boolean | null)[];
    /** Only for spelling and homework. */
    first_try?: number | null;
    learned?: number | null;
    shown?: boolean[];
    attempts?: (string | null)[];
    first_marks?: (boolean | null)[];
    /** Only for homework. */
    token?: string | null;
    started?: string | null;
    finished?: string | null;
    late?: boolean;
    name_used_twice?: boolean;
    studied?: boolean;
    words?: number;
    group?: number;
  }[];
  rounds: string[];
  cells: Cell[][];
  team_scores?: Team[];
  matches: { lesson: number; teams: Team[] }[];
  kicked: number;
  lesson: number | null;
  lessons: { number: number; date: string; title: string }[];
  words: {
    puzzle: string;
    solved: number;
    played: number;
    average_misses: number;
    order: number;
    group?: number;
    missed?: number;
    clue?: string;
    /** Only for spelling over several lessons. */
    lesson?: number;
    /** Only for homework. */
    number?: number;
    accepted?: string[];
  }[];
}
type Cell =
  | null
  | string
  | number
  | {
      head?: string;
      match?: number;
      word?: string;
      lesson?: number;
      date?: string;
      typed?: string | null;
      right?: boolean;
      team?: number;
      score?: string;
    };
type Marked = HostReport["players"][0];
type ReportWord = HostReport["words"][0];

/** A place on the server that this browser can return to. */
interface Place {
  token: string;
  /** The player's name or, for a teacher, that of the class. */
  name: string;
  code: string | null;
  saved: number;
  /** For a pupil's place that is kept, when this browser forgets it, and the server's days that this counts. */
  until?: number;
  days?: number;
  /** For homework, when it is due. */
  due?: string;
  isTeacher?: boolean;
  /** For a teacher, the server's id of the class. A released page did not keep it. */
  id?: string;
  /** The number of the homework that is open or, for a card, of any work. */
  work?: number;
  /** Whether a pupil is going through their list, and not copying a word that they missed. */
  isLearning?: boolean;
  /** Whether the token is a card, what tells this showing of it from others, and when its child was last there. */
  isCard?: boolean;
  mark?: number;
  touched?: number;
  /** Whether this browser remembers it. A pupil with homework who has not been asked has none. */
  isListed?: boolean;
  /** Whether the server has lost a teacher's. */
  isGone?: boolean;
  /** The step of the last finished board that went into the record. */
  counted?: number;
}

/** A desk that this browser has the link of. */
interface DeskLink {
  secret: string;
  id: string;
  /** Whether the teacher has copied or printed the link, and has been offered what this browser holds. */
  isKept?: boolean;
  wasOffered?: boolean;
}

/** A class, or homework that is a class of its own, as a desk lists it. */
interface ClassSummary {
  id: string;
  code: string | null;
  name: string | null;
  due: string | null;
  cards: number;
  has_weeks: boolean;
}
interface ClassView extends ClassSummary {
  token: string | null;
  has_lessons: boolean;
  revision: number;
  admits_guests: boolean;
  has_review: boolean;
  pupils: Pupil[];
  guests: { number: number; name: string | null; date: string }[];
  zone: string | null;
  /** The name of each group, by its number. */
  groups: Record<string, string>;
  homework: Listing[];
}
/** Homework as its class lists it. */
interface Listing {
  number: number;
  title: string | null;
  kind: string;
  week: number | null;
  opens: string | null;
  due: string;
  has_ended: boolean;
  words: number;
  started: number;
}
/** A child of a roster. One who has left has no card. */
interface Pupil {
  number: number;
  name: string;
  id: string | null;
  card: string | null;
  group: number;
  aids?: Aids;
}
/** A word of a child's review. Its date is in seconds, and one that has been learned has none. */
interface ReviewWord {
  word: string;
  rights: number;
  due: number | null;
}
/** The words that are being recorded. */
interface Recorder {
  entries: Entry[];
  /** The place of the one in hand, whether the microphone is on, and whether it stops after that one. */
  at: number;
  isOn: boolean;
  isSingle: boolean;
}
/** A recording on its way to the server, with any reason why it has not got there. */
interface Take {
  sound?: Blob;
  problem?: string;
}

/** Words with their clues, by the group that they are for. Those of 0 are for everyone. */
type Lists = Record<string, [string, string][]>;
/** A week of a plan. Its dates are in seconds. */
interface Week {
  id: number;
  title: string;
  opens: number;
  due: number;
  is_skipped: boolean;
  lists: Lists;
}
/** What a plan's dates are worked out from. A week goes by its Sunday, and days count from that. */
interface Calendar {
  first: string;
  opens: number;
  test: number;
  off: string[];
}
interface Plan {
  zone: string;
  calendar: Calendar;
  settings: Record<string, string>;
  weeks: Week[];
}
/** The plan of the class with this `id` as it is being changed, from the one with this `version`. */
interface PlanDraft {
  id: string;
  version: number;
  plan: Plan;
  isChanged: boolean;
  /** The id of the week whose boxes are open. */
  open?: number;
  /** The lists of each week that has marks, as they were last saved. */
  marked: Record<number, Lists | undefined>;
  /** Whether each change to one of their words is a correction, by its key. */
  corrects: Record<string, boolean | undefined>;
}
/** Marks from paper that are not saved: for each pupil, the ids of their wrong words, or null for no paper. */
interface PaperDraft {
  test: string;
  wrong: Record<number, number[] | null>;
}
/** Weeks that have been found in a file, in pasted text, or in lists. Their groups count from 1. */
interface FoundWeeks {
  groups: string[];
  weeks: { title: string; lists: Lists }[];
  left_out?: string[];
  left_out_count?: number;
  has_sheets?: boolean;
  has_columns?: boolean;
  refusal?: { kind: string };
  /** Those of the plan or the list that they come from. */
  settings?: Record<string, string>;
  calendar?: Calendar;
}
/** Weeks that are being added to a plan: where they come from, and what the teacher has said of them. */
interface WeekSource {
  kind: string;
  text: string;
  file?: { name: string; body: ArrayBuffer };
  choices: Record<string, string>;
  found?: FoundWeeks;
  /** How many words a week is cut to, and which of the class's groups each that was found is. */
  size?: number;
  matches: Record<number, string>;
}

interface Markbook {
  pupils: MarkedPupil[];
  columns: MarkColumn[];
}
interface MarkedPupil {
  number: number;
  name: string | null;
  id: string | null;
  group: number;
  is_guest: boolean;
  has_card: boolean;
  /** Their number in each other class that they have been in, by its id. */
  elsewhere: Record<string, number>;
}
/** One piece of work. Its date is in seconds. */
interface MarkColumn {
  kind: string;
  number: number;
  week: number | null;
  title: string | null;
  date: number;
  is_over: boolean;
  items: { id: number; group?: number; answer: string; clue?: string }[];
  cells: Record<string, MarkCell | undefined>;
}
interface MarkCell {
  state: "waiting" | "missed" | "unfinished" | "finished";
  list: number;
  right: number;
  words: number;
  is_late: boolean;
  /** The items that they are asked, if those are not all of their list. */
  only?: number[];
  /** For each attempt: its item, what was typed, whether it was right, was shown and was on paper, and its date. */
  tries: [number, string, boolean, boolean, boolean, number][];
}
/** One child's cell, with its column. */
interface Mark {
  column: MarkColumn;
  cell: MarkCell;
  /** The name of the class that it was earned in, if that is another. */
  otherClass?: string | null;
}
/** A school's list, as it would change a roster. One who is new has no number. */
interface Comparison {
  revision: number;
  pupils: { number: number | null; name: string; id: string | null }[];
  missing: number[];
}
/** A roster that is being loaded: what it is read from, and what has come of that. */
interface RosterDraft {
  text: string;
  file?: { name: string; body: ArrayBuffer; encoding?: string };
  refusal?: { kind: string; line?: number };
  compared?: Comparison;
  /** For each who is missing, "left", or the place in the list of the child that they are. */
  answers: Record<number, string>;
}
/** A QR code. */
interface Shape {
  size: number;
  path: string;
}

interface Entry {
  puzzle: string;
  clue: string;
}
interface NumberedEntry {
  number: number;
  puzzle: string;
  clue: string | null;
  group?: number;
}
interface PreviewRow extends Entry {
  line: number;
  cells: string[];
  trouble: string | null;
}
interface Preview {
  refusal: { kind: string; details: Column[] } | null;
  sheets: string[];
  sheet: string | null;
  header: string[];
  puzzle: number;
  clue: number | null;
  above: PreviewRow[];
  rows: PreviewRow[];
  total: number;
  warnings: {
    kind: string;
    trouble?: string;
    line?: number;
    lines?: number[];
    columns?: Column[];
    others?: string[];
  }[];
}
/** A column's number, and its name or first cell in quotes. */
type Column = [number, string];

/** What spelling makes of an entry. */
interface Review {
  fault: string | null;
  answers: string[];
  say: string;
  clue: string;
  caveats: string[];
  synonyms: string | null;
}

/** A row of a teacher's list. */
interface Row extends Entry {
  /** What it was read from, and on which line, unless it was made in the table. */
  from?: string;
  line?: number;
  /** The reader's doubt about it. */
  note?: string;
  /** Why it cannot be played, as the server last said. */
  fault?: string;
  /** Its cells as they were read, and each with what the teacher has put in its place. */
  read?: Entry;
  fixes?: string[][];
  isOff?: boolean;
  /** What the teacher has done to it. */
  isTicked?: boolean;
  isEdited?: boolean;
  isSwapped?: boolean;
  isRemoved?: boolean;
}
interface WordList {
  id: string;
  made: number;
  /** That of its last save. */
  version?: number;
  /** The teacher's name for it, and the one that its file or its first line suggests. */
  name: string;
  title?: string;
  rows: Row[];
  /** Its typed lines, and whether its rows are behind them. */
  text: string;
  isUnread?: boolean;
  file?: { name: string; sheet: string | null; choices?: Record<string, string> };
  /** Whether the teacher has changed it or played it. */
  isKept?: boolean;
  /** What the teacher has said, if anything: the language to say it in, and whether its commas are between synonyms. */
  speech?: string;
  hasSynonyms?: boolean;
}
/** A file that has been chosen, what the teacher has said of it, and how it was last read. */
interface Upload {
  name: string;
  body: ArrayBuffer;
  choices: Record<string, string>;
  preview: Preview | null;
  isUnread?: boolean;
}

/** Where a lesson's words come from. "same" keeps those that the class has. */
type Source = "same" | "ready" | "typed" | "file" | "saved" | "link";

/** The teacher's part of the state. */
interface Teacher {
  /** The address whose screen has all that it needs, or has failed to get it. */
  reached: { address: string; hasFailed: boolean } | null;
  /** The desk's classes, or null if its link does not work. It is missing until it has been asked for. */
  classes?: ClassSummary[] | null;
  /** Whether the server is the teacher's own, on this computer. */
  canBackUp?: boolean;
  /** The class that the address names, and what its screens have fetched or are making. */
  current: ClassView | null;
  roster: RosterDraft;
  draft: PlanDraft | null;
  adding: WeekSource | null;
  book: Markbook;
  /** The markbooks of the other classes that its children have been in, by their ids. */
  otherBooks: Record<string, Markbook>;
  review: ReviewWord[];
  /** The keys of the entries in hand that have recordings. */
  recorded: Set<string>;
  recorder: Recorder | null;
  filter: { kind: string; group: string; from: string; to: string };
  /** For each pupil with a paper, the items that are wrong on it. */
  papers: PaperDraft | null;
  /** Whether each child gets a sheet of their own, and whether the year's marks have been downloaded. */
  namesSheets: boolean;
  hasDownloaded: boolean;
  /** The words that have been taken out of the homework that is open. */
  removed: NumberedEntry[];
  shapes: Record<string, Shape>;
  className: string;
  /** What waits for the teacher's key, and whether the browser is to remember that. */
  keyed: ((key: string) => Promise<unknown>) | null;
  keepsKey: boolean;
  /** Whether the desk's link has been copied, printed or shown since its screen opened. */
  hasTakenLink: boolean;
  /** The lines for changes to homework that have not been saved, by what they change. */
  unsent: Record<string, { line: string; isRefused: boolean }>;
  /** A due date that has passed, until the teacher has said if it is meant. */
  pastDue: string;
  /** What is open over the projector's stage. */
  panel: "" | "pupils" | "word";
  source: Source;
  ready: string;
  settings: Record<string, string>;
  /** The settings that a spelling lesson or spelling homework has in place of those. */
  spelling: Record<string, string>;
  /** The language that has been chosen for words that have no list yet, and for each ready-made list. */
  speech: string | null;
  readySpeech: Record<string, string>;
  /** The homework that is being set. `due` is as its box has it. */
  plan: {
    title: string;
    due: string;
    spell: string;
    kind: string;
    learn: string;
    rescue: string;
    lists: Lists | null;
  };
  /** The settings and words of the homework that is open, as they were last fetched. */
  assigned: { settings: Record<string, string>; entries: NumberedEntry[] } | null;
  lists: WordList[];
  /** The id of the list that is open under each source. */
  open: Partial<Record<Source, string>>;
  /** Why each list that could not be saved was not, by its id, and the lists that can be brought back. */
  unsaved: Record<string, string>;
  forgotten: WordList[];
  /** A list that had been changed elsewhere, and so was saved as a copy. */
  copied: WordList | null;
  upload: Upload | null;
  /** How each list's typed lines were last read. */
  readings: Record<string, Preview>;
  /** The reviews of the entries in hand. */
  reviews: Map<string, Review | null>;
  /** The first row on show in the table, and the one that was last added. */
  firstRow: number;
  newRow?: Row;
  /** Whether words or a private link are on show although the class is open, and so may be on a projector. */
  isRevealed: boolean;
  isBusy: boolean;
  report: HostReport | null;
}

type ScreenName =
  "start" | "join" | "solo" | "room" | "friends" | "homework" | "card" | "classes" | "teacher" | "practice";

/** A screen. `draw` has no effects. `prepare` runs once, and `follow` whenever it is gone to. */
interface PageScreen {
  draw(): Child;
  prepare?(): unknown;
  follow?(): unknown;
  drawn?(): unknown;
  heard?(message: Message): unknown;
}

interface State {
  language: string;
  /** Where the player is, outside a room that others can join. */
  screen: "start" | "join" | "solo" | "card" | "practice";
  link: "open" | "retrying" | "blocked";
  /** Why nothing goes on until the player chooses: a goodbye's code, or the page's own reason. */
  stopped: string;
  place: Place | null;
  /** The places that the player is asked whether to return to. */
  offered: Place[];
  /** The secret that a link has brought, until it has been used. */
  secret: { kind: string; code: string } | null;
  /** What is set for the child who has shown their card. */
  work: Work[] | null;
  aids: Aids;
  about: About;
  /** The game that the server opens in place of its menu, and its lists. */
  game: string | null;
  lists: string[];
  /** The addresses at which others reach the page, and the one that they are given. */
  pages: string[];
  page: string;
  /** The last message, which has the board, and when it came on the page's clock. */
  board: Message | null;
  boardTime: number;
  room: Room | null;
  /** The code of the room being joined, or null for opening one. */
  code: string | null;
  /** Guesses that have yet to be answered. */
  sending: { step: number; text: string }[];
  /** What the last move came to, and the code of the last error. */
  verdict: string;
  problem: string;
  /** The control that is waiting for its second press. */
  confirming: string;
  /** The link to the puzzle on the board, once it has been asked for, and the text last copied. */
  challenge: string;
  copied: string;
  sound: Kept["sound"];
  /** Whether a match's last answer is still on show before the podium. */
  isReadingAnswer: boolean;
  voices: SpeechSynthesisVoice[];
  /** A word that is on show for a moment, for want of a voice and a clue. It is "" while it is being fetched. */
  shownWord: string | null;
  /** How a pupil did with each word, once their homework is done. */
  results: Learning[] | null;
  teacher: Teacher | null;
}

/** What the browser keeps, by key. Those that start with `tab`, `visit`, `open` or `draft` go with the tab. */
interface Kept {
  language: string;
  /** Whether there is sound while a class is projected, and at other times. */
  sound: { projector: boolean; device: boolean };
  tab: Place;
  /** A pupil's place in homework, which is offered and never resumed unasked. */
  visit: Place;
  pupil: Place;
  seats: Place[];
  /** The classes that are on no desk of this browser's, or whose links are for this tab only. */
  classes: Place[];
  tabClasses: Place[];
  desk: DeskLink;
  tabDesk: DeskLink;
  /** The `mark` of the last card to be shown, and never the card. */
  lastCard: number;
  key: string;
  /** Version 1's one class, which is only read to be migrated. */
  host: Place;
  /** The rooms that the player was removed from. */
  barred: { code: string | null; token?: string; time: number }[];
  record: { rounds: number; wins: number; streak: number };
  daily: { date: string; won: boolean; misses: number; streak: number };
  /** All the daily puzzles. `misses` counts the wins with each number of misses. */
  dailyTotals: { played: number; won: number; best: number; misses: number[] };
  /** The daily puzzle as it was left. An older page kept its letters, and the line that ended it. */
  dailyBoard:
    | { date: string; progress: string }
    | { date: string; guesses: string[]; misses: number; ending: string | null };
  chosenLists: Record<string, string>;
  lesson: Pick<Teacher, "source" | "ready" | "settings"> &
    Partial<Pick<Teacher, "spelling" | "readySpeech">> & { saved?: string };
  /** The language that each list is said in, alone. An older page kept one for all. */
  listSpeech: Record<string, string>;
  speech: string;
  open: Teacher["open"];
  [list: `list.${string}`]: WordList;
  /** A list on its way to the desk with this id, or to the one that is yet to be made. */
  [unsent: `unsent.${string}`]: { desk: string | null; list: WordList };
  /** Version 1 of a teacher's lists, which is only read to be migrated. */
  lists: { name: string; entries: Entry[] }[];
  draft: string;
  draftPlan: PlanDraft;
  draftPapers: PaperDraft;
}

/** One of a teacher's screens. It is drawn once the teacher is in any `place` that it needs, and it has been loaded. */
interface Route {
  place?: "room" | "work";
  /** Whether it can be drawn from the room, with nothing fetched. */
  isInRoom?: boolean;
  /** Whether it is a setup, which the question about keeping a desk's link does not interrupt. */
  isSetup?: boolean;
  load?(detail: string): unknown;
  draw(detail: string): Child;
  drawn?(): unknown;
}
