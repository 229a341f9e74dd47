// The shapes that the page is sent, for the type checker alone. `protocol.md` defines them.

type Child = Node | string | number | false | null | undefined | Child[];
type Texts = Record<string, string | Partial<Record<Intl.LDMLPluralRule, string>>>;

interface Standing {
  number: number;
  name: string;
  rank: number | null;
  misses: number;
  points: number;
  score: number;
}
interface Results {
  round: number;
  solution: string;
  solution_clue: string | null;
  standings: Standing[];
  played: number;
  solved: number;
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
  away: boolean;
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
  phase: "lobby" | "round" | "pause" | "final";
  round: number;
  seconds_left: number | null;
  counting: boolean;
  turn: number | null;
  last_move: Move | null;
  results: Results | null;
  final_standings: Standing[] | null;
}

/** The fields of every message. Those of the board are null without one. */
interface Board {
  type: "reply" | "notice";
  event: string;
  game: string | null;
  in_room: boolean;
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
  turn?: number;
  expect: string;
}

/** A message, with the fields that only some events have. */
type Message = Board &
  Results &
  Move &
  HostReport & {
    code: string;
    token: string | null;
    alias: string | null;
    room?: Room | null;
    lists: string[];
    csv: string;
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
  }[];
  words: { puzzle: string; solved: number; played: number; average_misses: number }[];
}

/** A place on the server that this browser can return to. */
interface Place {
  token: string;
  name: string;
  code: string | null;
  saved: number;
}

interface Entry {
  puzzle: string;
  clue: string;
}
interface PreviewRow extends Entry {
  line: number;
  cells: string[];
  trouble: string | null;
  is_skipped: boolean;
}
interface Preview {
  refusal: { kind: string } | null;
  sheets: string[];
  sheet: string | null;
  header: string[];
  puzzle: number;
  clue: number | null;
  rows: PreviewRow[];
  total: number;
  warnings: { kind: string; trouble?: string; lines?: number[]; line?: number; text?: string }[];
}

/** What the browser keeps, by key. */
interface Kept {
  language: string;
  /** Words that are typed and not yet played. They go with the tab, as does its place. */
  draft: string;
  tab: Place;
  pupil: Place;
  host: Place;
  record: { rounds: number; wins: number; streak: number };
  daily: { date: string; won: boolean; misses: number; streak: number };
  lists: { name: string; entries: Entry[] }[];
}
