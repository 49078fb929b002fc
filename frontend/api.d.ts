// Generated from the API's description by `make api-types`. To change a type, change its Struct in Python.

export as namespace API;

export type AnySchema =
  | Bot
  | CasualDeal
  | CasualDeals
  | CasualOwner
  | Challenge
  | ChallengeEntry
  | Champion
  | ChosenEntrant
  | ChosenMember
  | Club
  | ClubChanges
  | ClubLink
  | ClubRow
  | ClubSeason
  | Column
  | Dailies
  | Deal
  | DealBoard
  | Entering
  | Entry
  | Frame
  | Game
  | GameDetail
  | Goal
  | Grade
  | Health
  | Hints
  | Invite
  | Joining
  | Kind
  | LeftClub
  | Lesson
  | Lessons
  | MatchRecord
  | Me
  | Missed
  | Named
  | NewChallenge
  | NewClub
  | NewGame
  | NewMatch
  | NewName
  | NewReport
  | NewTournament
  | Nothing
  | OwnEntry
  | OwnGame
  | OwnGames
  | Owner
  | PeriodBoard
  | PeriodEntry
  | Placing
  | Plan
  | Player
  | Position
  | Rank
  | RatingBoard
  | RatingEntry
  | Reason
  | Record
  | Refusal
  | Replay
  | Result
  | Review
  | Seated
  | SentGame
  | SignInLink
  | Statistics
  | Status
  | StoredGame
  | SuitStatistics
  | Token
  | Tournament
  | TournamentRow
  | Yardstick;
export type Grade = "easy" | "hard" | "medium";
export type Status = "expired" | "playing" | "resigned" | "won";
/**
 * Which app a challenge belongs to. `Challenge.policy` has what follows from that.
 */
export type Kind = "friends" | "match" | "round";
export type Goal = "deal" | "run" | "tidy" | "turn";
export type Reason =
  | "builds_sequence"
  | "builds_suit"
  | "completes_run"
  | "deal"
  | "fills_column"
  | "frees_column"
  | "leads_to_run"
  | "leads_to_turn"
  | "prepares"
  | "turns_card";
/**
 * What a lesson's steps gain. The first four follow the fields of `Tally`.
 */
export type Missed = "missed_column" | "missed_order" | "missed_run" | "missed_suit" | "missed_turn";

export interface Bot {
  level?: (1 | 2 | 3 | 4 | 5) | null;
}
export interface CasualDeal {
  deck: string[];
  grade: Grade | null;
  id: string;
  suits: 1 | 2 | 4;
}
export interface CasualDeals {
  deals: CasualDeal[];
}
export interface CasualOwner {
  /**
   * Null for a visitor.
   */
  owner: Owner | null;
}
export interface Owner {
  /**
   * A label for the player's games on a device. It never changes.
   */
  id: string;
  /**
   * The ids of the guests who were merged into the player.
   */
  merged: string[];
  name: string;
}
/**
 * A deal, a link, a number of seats and a deadline.
 */
export interface Challenge {
  can_start: boolean;
  closes_at: string;
  code: string;
  deal: Deal;
  /**
   * In the order of standing, games in play included.
   */
  entries: ChallengeEntry[];
  /**
   * No game begins after it. On a daily it is midnight at the latest.
   */
  entry_closes_at: string;
  free_seats: number;
  /**
   * Anyone may have seen these cards.
   */
  friendly: boolean;
  host: string | null;
  kind: Kind;
  open: boolean;
  /**
   * It has a lobby, and everyone starts on one signal.
   */
  race: boolean;
  /**
   * Of a match.
   */
  rated?: boolean;
  /**
   * Null again if it closes with no game.
   */
  rematch: string | null;
  seats: number;
  /**
   * A path on this site.
   */
  socket: string;
  /**
   * Null until the start signal is given.
   */
  starts_in_ms: number | null;
  /**
   * A peek or a hint is refused.
   */
  strict: boolean;
  /**
   * Its winners are ordered by their time.
   */
  time_counts: boolean;
  /**
   * Why a match moves no rating, as docs/matches.md lists.
   */
  unrated?: string | null;
  /**
   * A path on this site.
   */
  url: string;
  /**
   * The match has no winner either.
   */
  void?: boolean;
  /**
   * Those with a seat and no game yet.
   */
  waiting: Seated[];
}
/**
 * A shuffle that can be won.
 */
export interface Deal {
  casual: boolean;
  /**
   * The SHA-256 of the key that shuffled it.
   */
  commitment: string;
  /**
   * A daily's.
   */
  day: string | null;
  /**
   * Of a daily or a casual deal, for its suit count. Null until it is known.
   */
  grade: Grade | null;
  id: string;
  /**
   * The moves in the solver's win.
   */
  par: number | null;
  /**
   * A private deal's is null until it closes.
   */
  seed: string | null;
  suits: 1 | 2 | 4;
  /**
   * A path on this site.
   */
  url: string;
}
export interface ChallengeEntry {
  bot: boolean;
  elapsed_ms: number;
  /**
   * Its player has gone.
   */
  former: boolean;
  game: string | null;
  guest: boolean;
  hints: number;
  host: boolean;
  /**
   * A house bot's.
   */
  level: number | null;
  /**
   * Undos included.
   */
  moves: number;
  name: string;
  /**
   * Undos of an action that showed a card.
   */
  peeks: number;
  /**
   * In a challenge. Equal results share one, and a game with no move has none.
   */
  place: number | null;
  /**
   * In a lobby.
   */
  present: boolean;
  /**
   * In a match.
   */
  provisional?: boolean;
  /**
   * It only numbers the list.
   */
  rank: number;
  /**
   * Once a rated match is decided.
   */
  rating?: number;
  /**
   * In a match.
   */
  rating_before?: number;
  /**
   * Once a rated match is decided.
   */
  rating_change?: number;
  /**
   * Once a match is decided.
   */
  result?: "drawn" | "lost" | "won";
  /**
   * In the best position reached.
   */
  runs: number;
  score: number;
  status: Status;
  /**
   * It has no peek and no hint.
   */
  strict: boolean;
  /**
   * In the best position reached.
   */
  turned: number;
  undos: number;
  you: boolean;
}
export interface Seated {
  bot: boolean;
  host: boolean;
  /**
   * A house bot's.
   */
  level: number | null;
  name: string;
  /**
   * In a lobby.
   */
  present: boolean;
  you: boolean;
}
export interface Champion {
  from: string;
  name: string | null;
  points: number;
  to: string;
}
export interface ChosenEntrant {
  entrant: number;
}
export interface ChosenMember {
  member: number;
}
/**
 * Members whose dailies add up in one table for each season.
 */
export interface Club {
  champions: Champion[];
  id: string;
  invite: string;
  name: string;
  /**
   * Their `member`.
   */
  owner: number | null;
  season: ClubSeason;
  strict: boolean;
  suits: 1 | 2 | 4;
  table: ClubRow[];
  /**
   * A path on this site.
   */
  url: string;
}
export interface ClubSeason {
  dropped: number;
  from: string;
  to: string;
}
export interface ClubRow {
  /**
   * Points by date, dropped days included.
   */
  days: {
    [k: string]: number;
  };
  member: number;
  /**
   * What they go by here.
   */
  name: string;
  points: number;
  /**
   * Equal points share one.
   */
  rank: number;
  you: boolean;
}
export interface ClubChanges {
  name?: string | null;
  strict?: boolean | null;
  from?: string | null;
  to?: string | null;
  dropped?: number | null;
  /**
   * False refuses dates that end the running season.
   */
  end_season?: boolean;
}
export interface ClubLink {
  name: string;
  /**
   * A path on this site.
   */
  url: string;
}
export interface Column {
  /**
   * How many cards are face down.
   */
  down: number;
  /**
   * Covered cards first.
   */
  up: string[];
}
export interface Dailies {
  deals: Deal[];
}
export interface DealBoard {
  entries: Entry[];
  next: string | null;
  /**
   * The percentage of the others that the asker is ahead of.
   */
  percentile: number | null;
  total: number;
  yardsticks: Yardstick[];
  you: Entry | null;
}
/**
 * A ranked game on a deal's board.
 */
export interface Entry {
  elapsed_ms: number;
  game: string;
  guest: boolean;
  hints: number;
  /**
   * Undos included.
   */
  moves: number;
  name: string;
  /**
   * Undos of an action that showed a card.
   */
  peeks: number;
  rank: number;
  /**
   * In the best position reached.
   */
  runs: number;
  score: number;
  status: Status;
  /**
   * It has no peek and no hint.
   */
  strict: boolean;
  /**
   * In the best position reached.
   */
  turned: number;
  undos: number;
}
/**
 * How a house bot did on a daily. It has no rank.
 */
export interface Yardstick {
  level: number;
  moves: number;
  name: string;
  runs: number;
  status: Status;
  turned: number;
  /**
   * Where the asker's ended game stands beside it.
   */
  you: ("ahead" | "behind" | "level") | null;
}
export interface Entering {
  name?: string | null;
}
export interface Frame {
  action: (string | number)[] | null;
  at_ms: number | null;
  /**
   * By number. After the first frame, only those that changed.
   */
  columns: {
    [k: string]: Column;
  };
  moves: number;
  /**
   * The suits of the completed runs.
   */
  runs: string[];
  score: number;
  stock: number;
  turned: number;
}
/**
 * One player's attempt at a deal.
 */
export interface Game {
  deal: Deal;
  id: string;
  ranked: boolean;
  /**
   * A path on this site.
   */
  socket: string;
  /**
   * A peek or a hint is refused.
   */
  strict_required: boolean;
  /**
   * A path on this site.
   */
  url: string;
}
export interface GameDetail {
  challenge: Placing | null;
  /**
   * Its player's clubs in which this daily counts.
   */
  clubs: ClubLink[];
  deal: Deal;
  entry: OwnEntry | null;
  id: string;
  /**
   * The percentage of the others that the asker is ahead of.
   */
  percentile: number | null;
  /**
   * It began partway through another game or a solution.
   */
  played_on: boolean;
  /**
   * What a listed daily earned.
   */
  points: number | null;
  /**
   * Whether a first game on its deal would still be ranked.
   */
  rankable: boolean;
  ranked: boolean;
  sealed: boolean;
  /**
   * The result, as text.
   */
  share: string | null;
  /**
   * A path on this site.
   */
  socket: string;
  starts_in_ms: number;
  status: Status;
  /**
   * Those in which it would have, had it been strict.
   */
  strict_clubs_missed: ClubLink[];
  /**
   * On its deal's Strict board.
   */
  strict_rank: Rank | null;
  /**
   * A peek or a hint is refused.
   */
  strict_required: boolean;
  struck: boolean;
  /**
   * For the site's own pages, which use it to hear that the board has changed.
   */
  ticket: string | null;
  /**
   * The entries on its deal's board.
   */
  total: number;
  /**
   * A path on this site.
   */
  url: string;
  yardsticks: Yardstick[];
}
export interface Placing {
  code: string;
  friendly: boolean;
  open: boolean;
  /**
   * In a challenge. Equal results share one, and a game with no move has none.
   */
  place: number | null;
  placed: number;
  race: boolean;
  /**
   * A path on this site.
   */
  socket: string;
  /**
   * A path on this site.
   */
  url: string;
}
export interface OwnEntry {
  elapsed_ms: number;
  game: string;
  guest: boolean;
  hints: number;
  /**
   * Undos included.
   */
  moves: number;
  name: string;
  /**
   * Undos of an action that showed a card.
   */
  peeks: number;
  /**
   * In a challenge. Equal results share one, and a game with no move has none.
   */
  place: number | null;
  rank: number;
  /**
   * In the best position reached.
   */
  runs: number;
  score: number;
  status: Status;
  /**
   * It has no peek and no hint.
   */
  strict: boolean;
  /**
   * In the best position reached.
   */
  turned: number;
  undos: number;
}
export interface Rank {
  rank: number;
  total: number;
}
export interface Health {
  status: string;
}
export interface Hints {
  /**
   * Best first. None means a dead end.
   */
  actions: (string | number)[][];
  plan: Plan | null;
  reasons: Reason[];
}
/**
 * What the first hint begins.
 */
export interface Plan {
  actions: (string | number)[][];
  empty_after: number;
  empty_before: number;
  goal: Goal;
  /**
   * The joins in suit that it gains, or loses.
   */
  joins: number;
  /**
   * The runs that it completes.
   */
  runs: number;
  steps: number;
}
export interface Invite {
  friend: string;
}
export interface Joining {
  invite: string;
  name?: string | null;
}
export interface LeftClub {
  /**
   * A path on this site.
   */
  url: string;
}
export interface Lesson {
  /**
   * It ends no later than its first action that shows a card.
   */
  better: (string | number)[][];
  /**
   * `["move", from, to, count]`, `["deal"]`, `["undo"]` or `["resign"]`.
   */
  played: (string | number)[];
  reason: Missed;
  /**
   * How many actions came before it.
   */
  seq: number;
}
/**
 * Ask again every second or two while it is pending.
 */
export interface Lessons {
  lessons: Lesson[];
  status: "pending" | "ready";
}
export interface MatchRecord {
  drawn: number;
  lost: number;
  won: number;
}
export interface Me {
  next_daily_at: string;
  /**
   * Null for a visitor.
   */
  player: Player | null;
  today: string;
}
export interface Player {
  guest: boolean;
  name: string;
}
export interface Named {
  name: string;
}
export interface NewChallenge {
  suits?: (1 | 2 | 4) | null;
  seed?: string | null;
  game?: string | null;
  race?: boolean;
  strict?: boolean;
  seats?: number | null;
  hours?: number;
  friend?: string | null;
  unplayed?: boolean;
  same_cards?: boolean;
}
export interface NewClub {
  name: string;
  suits: 1 | 2 | 4;
  strict?: boolean;
  own_name?: string | null;
}
export interface NewGame {
  suits?: (1 | 2 | 4) | null;
  daily?: string | null;
  seed?: string | null;
  challenge?: string | null;
  deal?: string | null;
  game?: string | null;
  at?: number | null;
  review?: boolean;
  lesson?: number | null;
}
export interface NewMatch {
  suits: 1 | 2 | 4;
  bot?: (1 | 2 | 3 | 4 | 5) | null;
  again?: boolean;
}
export interface NewName {
  username: string;
}
export interface NewReport {
  /**
   * A name.
   */
  player: string;
  reason?: string;
  game?: string | null;
}
export interface NewTournament {
  title: string;
  suits: 1 | 2 | 4;
  rounds: number;
  minutes: number;
  strict?: boolean;
  starts_at?: string | null;
  club?: string | null;
  name?: string | null;
}
export interface Nothing {}
export interface OwnGame {
  created_at: string;
  deal: Deal;
  elapsed_ms: number;
  ended_at: string | null;
  hints: number;
  id: string;
  /**
   * Undos included.
   */
  moves: number;
  /**
   * Undos of an action that showed a card.
   */
  peeks: number;
  /**
   * It began partway through another game or a solution.
   */
  played_on: boolean;
  ranked: boolean;
  /**
   * In the best position reached.
   */
  runs: number;
  score: number;
  /**
   * A path on this site.
   */
  socket: string;
  status: Status;
  /**
   * It has no peek and no hint.
   */
  strict: boolean;
  /**
   * A peek or a hint is refused.
   */
  strict_required: boolean;
  struck: boolean;
  /**
   * In the best position reached.
   */
  turned: number;
  undos: number;
  /**
   * A path on this site.
   */
  url: string;
}
export interface OwnGames {
  games: OwnGame[];
  next: string | null;
}
export interface PeriodBoard {
  entries: PeriodEntry[];
  next: string | null;
  /**
   * The percentage of the others that the asker is ahead of.
   */
  percentile: number | null;
  total: number;
  you: PeriodEntry | null;
}
export interface PeriodEntry {
  guest: boolean;
  name: string;
  played: number;
  points: number;
  rank: number;
  wins: number;
}
export interface Position {
  deal: string;
  /**
   * @maxItems 10001
   */
  actions: (string | number)[][];
}
export interface RatingBoard {
  entries: RatingEntry[];
  next: string | null;
  total: number;
  /**
   * There even while it is provisional.
   */
  you: RatingEntry | null;
}
export interface RatingEntry {
  bot: boolean;
  guest: boolean;
  matches: number;
  name: string;
  provisional: boolean;
  /**
   * Equal ratings share one. Null for a rating that is not on the board.
   */
  rank: number | null;
  rating: number;
}
/**
 * All that is needed to check a game with no server.
 */
export interface Record {
  actions: (string | number)[][];
  commitment: string;
  deck: string[];
  format: "spiderhub-game";
  key: string;
  result: Result;
  suits: 1 | 2 | 4;
  times_ms: number[];
  version: number;
}
export interface Result {
  moves: number;
  peeks: number;
  runs: number;
  score: number;
  status: Status;
}
export interface Refusal {
  /**
   * Stable. More may be added.
   */
  code: string;
  /**
   * Which one, for `too_fast`.
   */
  limit?: string;
  /**
   * For a player, in the language of `Accept-Language`.
   */
  message: string;
}
export interface Replay {
  frames: Frame[];
}
/**
 * Ask again every second or two while it is pending.
 */
export interface Review {
  frames?: Frame[];
  /**
   * `line` wins from the position after so many actions.
   */
  last_winnable: number | null;
  line: (string | number)[][];
  played?: (string | number)[] | null;
  /**
   * The runs and cards turned at each position.
   */
  progress?: [unknown, unknown][];
  /**
   * No win exists after `played`. Otherwise none was found.
   */
  proved_lost?: boolean;
  status: "pending" | "ready";
}
export interface SentGame {
  id: string;
  deal: string;
  /**
   * @maxItems 10001
   */
  actions: (string | number)[][];
  times_ms: number[];
  ended_at?: string | null;
  hints?: number;
  owner?: string | null;
}
export interface SignInLink {
  /**
   * A GET of it only asks. A POST to it signs that client in.
   */
  url: string;
}
export interface Statistics {
  /**
   * By suit count.
   */
  suits: {
    [k: string]: SuitStatistics;
  };
}
export interface SuitStatistics {
  best_ms: number | null;
  best_score: number | null;
  best_win_streak: number;
  fewest_moves: number | null;
  matches: MatchRecord1;
  played: number;
  strict_played: number;
  strict_won: number;
  /**
   * A whole percentage.
   */
  win_rate: number | null;
  win_streak: number;
  won: number;
}
/**
 * Matches count here, and in no other figure.
 */
export interface MatchRecord1 {
  drawn: number;
  lost: number;
  won: number;
}
export interface StoredGame {
  game: string;
  score: number;
  status: Status;
}
export interface Token {
  /**
   * It is not stored, and cannot be read again.
   */
  token: string;
}
/**
 * An evening of races, whose points add up.
 */
export interface Tournament {
  code: string;
  minutes: number;
  /**
   * When the next round starts by itself.
   */
  next_at: string | null;
  /**
   * How many rounds have started.
   */
  number: number;
  over: boolean;
  /**
   * That round is being played.
   */
  playing: boolean;
  /**
   * The code of the current or last round's challenge.
   */
  round: string | null;
  rounds: number;
  /**
   * A path on this site.
   */
  socket: string;
  strict: boolean;
  suits: 1 | 2 | 4;
  table: TournamentRow[];
  title: string;
  /**
   * A path on this site.
   */
  url: string;
}
export interface TournamentRow {
  /**
   * They get a seat in the next round.
   */
  active: boolean;
  bot: boolean;
  entrant: number;
  /**
   * What they go by here.
   */
  name: string;
  points: number;
  /**
   * Equal points share one.
   */
  rank: number;
  /**
   * The points from each finished round. Null where they had no seat.
   */
  rounds: (number | null)[];
  you: boolean;
}
