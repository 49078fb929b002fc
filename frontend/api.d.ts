// Generated from the API's description by `make api-types`. To change a type, change its Struct in Python.

export as namespace API;

export type AnySchema =
  | Bot
  | BrowserKeys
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
  | Comparison
  | Dailies
  | Deal
  | DealBoard
  | Entering
  | Entry
  | Frame
  | Game
  | GameDetail
  | Ghost
  | Ghosts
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
  | Opponent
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
  | PushKey
  | PushSubscription
  | Rank
  | RatingBoard
  | RatingEntry
  | Reason
  | Recap
  | RecapDeal
  | RecapSeen
  | Record
  | Refusal
  | Replay
  | Rescue
  | Result
  | Review
  | Rival
  | RivalGame
  | Rivals
  | Seated
  | SeenRecap
  | SentGame
  | Shared
  | SharedResult
  | SignInLink
  | Statistics
  | Status
  | StoredGame
  | SuitStatistics
  | Tally
  | Token
  | Tournament
  | TournamentRow
  | WantedCards
  | WantedRescue
  | Yardstick;
export type Grade = "easy" | "hard" | "medium";
/**
 * Which app a challenge belongs to. `Challenge.policy` has what follows from that.
 */
export type Kind = "friends" | "match" | "round";
export type Status = "expired" | "playing" | "resigned" | "won";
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
export interface BrowserKeys {
  p256dh: string;
  auth: string;
}
export interface CasualDeal {
  id: string;
  suits: 1 | 2 | 4;
  deck: string[];
  grade: Grade | null;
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
  name: string;
  /**
   * The ids of the guests who were merged into the player.
   */
  merged: string[];
  /**
   * Whether they have ever won a game of any kind.
   */
  has_won: boolean;
}
/**
 * A deal, a link, a number of seats and a deadline.
 */
export interface Challenge {
  code: string;
  /**
   * A path on this site.
   */
  url: string;
  /**
   * A path on this site.
   */
  socket: string;
  open: boolean;
  /**
   * Anyone may have seen these cards.
   */
  friendly: boolean;
  kind: Kind;
  /**
   * It has a lobby, and everyone starts on one signal.
   */
  race: boolean;
  /**
   * Its winners are ordered by their time.
   */
  time_counts: boolean;
  /**
   * A peek or a hint is refused.
   */
  strict: boolean;
  deal: Deal;
  host: string | null;
  seats: number;
  free_seats: number;
  closes_at: string;
  /**
   * No game begins after it. On a daily it is midnight at the latest.
   */
  entry_closes_at: string;
  /**
   * Null until the start signal is given.
   */
  starts_in_ms: number | null;
  can_start: boolean;
  /**
   * Null again if it closes with no game.
   */
  rematch: string | null;
  /**
   * In the order of standing, games in play included.
   */
  entries: ChallengeEntry[];
  /**
   * Those with a seat and no game yet.
   */
  waiting: Seated[];
  /**
   * Of a match.
   */
  rated?: boolean;
  /**
   * Why a match moves no rating, as docs/matches.md lists.
   */
  unrated?: string | null;
  /**
   * The match has no winner either.
   */
  void?: boolean;
}
/**
 * A shuffle that can be won.
 */
export interface Deal {
  id: string;
  /**
   * A path on this site.
   */
  url: string;
  suits: 1 | 2 | 4;
  /**
   * A daily's.
   */
  day: string | null;
  /**
   * A private deal's is null until it closes.
   */
  seed: string | null;
  /**
   * The SHA-256 of the key that shuffled it.
   */
  commitment: string;
  /**
   * The moves in the solver's win.
   */
  par: number | null;
  casual: boolean;
  /**
   * Of a daily or a casual deal, for its suit count. Null until it is known.
   */
  grade: Grade | null;
}
export interface ChallengeEntry {
  status: Status;
  /**
   * In the best position reached.
   */
  runs: number;
  /**
   * In the best position reached.
   */
  turned: number;
  score: number;
  /**
   * Undos included.
   */
  moves: number;
  undos: number;
  hints: number;
  elapsed_ms: number;
  /**
   * Undos of an action that showed a card.
   */
  peeks: number;
  /**
   * It has no peek and no hint.
   */
  strict: boolean;
  name: string;
  you: boolean;
  host: boolean;
  /**
   * In a lobby.
   */
  present: boolean;
  bot: boolean;
  /**
   * A house bot's.
   */
  level: number | null;
  /**
   * It only numbers the list.
   */
  rank: number;
  /**
   * In a challenge. Equal results share one, and a game with no move has none.
   */
  place: number | null;
  guest: boolean;
  /**
   * Its player has gone.
   */
  former: boolean;
  game: string | null;
  /**
   * In a match.
   */
  rating_before?: number;
  /**
   * In a match.
   */
  provisional?: boolean;
  /**
   * Once a match is decided.
   */
  result?: "drawn" | "lost" | "won";
  /**
   * Once a rated match is decided.
   */
  rating?: number;
  /**
   * Once a rated match is decided.
   */
  rating_change?: number;
}
export interface Seated {
  name: string;
  you: boolean;
  host: boolean;
  /**
   * In a lobby.
   */
  present: boolean;
  bot: boolean;
  /**
   * A house bot's.
   */
  level: number | null;
}
export interface Champion {
  from: string;
  to: string;
  name: string | null;
  points: number;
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
  id: string;
  /**
   * A path on this site.
   */
  url: string;
  invite: string;
  name: string;
  suits: 1 | 2 | 4;
  strict: boolean;
  /**
   * Their `member`.
   */
  owner: number | null;
  season: ClubSeason;
  table: ClubRow[];
  champions: Champion[];
}
export interface ClubSeason {
  from: string;
  to: string;
  dropped: number;
}
export interface ClubRow {
  /**
   * Equal points share one.
   */
  rank: number;
  member: number;
  /**
   * What they go by here.
   */
  name: string;
  points: number;
  /**
   * Points by date, dropped days included.
   */
  days: {
    [k: string]: number;
  };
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
export interface Comparison {
  /**
   * In the path's order.
   *
   * @minItems 2
   * @maxItems 2
   */
  progress: [unknown, unknown];
  /**
   * How many actions they share. None while the deal is sealed.
   */
  parted_at: number | null;
}
export interface Dailies {
  deals: Deal[];
}
export interface DealBoard {
  total: number;
  /**
   * The percentage of the others that the asker is ahead of.
   */
  percentile: number | null;
  next: string | null;
  entries: Entry[];
  you: Entry | null;
  yardsticks: Yardstick[];
}
/**
 * A ranked game on a deal's board.
 */
export interface Entry {
  status: Status;
  /**
   * In the best position reached.
   */
  runs: number;
  /**
   * In the best position reached.
   */
  turned: number;
  score: number;
  /**
   * Undos included.
   */
  moves: number;
  undos: number;
  hints: number;
  elapsed_ms: number;
  /**
   * Undos of an action that showed a card.
   */
  peeks: number;
  /**
   * It has no peek and no hint.
   */
  strict: boolean;
  rank: number;
  name: string;
  guest: boolean;
  game: string;
}
/**
 * How a house bot did on a daily. It has no rank.
 */
export interface Yardstick {
  level: number;
  name: string;
  status: Status;
  runs: number;
  turned: number;
  moves: number;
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
  /**
   * By number. After the first frame, only those that changed.
   */
  columns: {
    [k: string]: Column;
  };
  stock: number;
  /**
   * The suits of the completed runs.
   */
  runs: string[];
  turned: number;
  score: number;
  moves: number;
  at_ms: number | null;
}
/**
 * One player's attempt at a deal.
 */
export interface Game {
  id: string;
  /**
   * A path on this site.
   */
  url: string;
  /**
   * A path on this site.
   */
  socket: string;
  ranked: boolean;
  /**
   * A peek or a hint is refused.
   */
  strict_required: boolean;
  deal: Deal;
}
export interface GameDetail {
  id: string;
  /**
   * A path on this site.
   */
  url: string;
  /**
   * A path on this site.
   */
  socket: string;
  ranked: boolean;
  /**
   * A peek or a hint is refused.
   */
  strict_required: boolean;
  deal: Deal;
  status: Status;
  /**
   * In the best position reached.
   */
  runs: number;
  /**
   * In the best position reached.
   */
  turned: number;
  sealed: boolean;
  struck: boolean;
  /**
   * It began partway through another game or a solution.
   */
  played_on: boolean;
  /**
   * Whether a first game on its deal would still be ranked.
   */
  rankable: boolean;
  starts_in_ms: number;
  entry: OwnEntry | null;
  /**
   * The entries on its deal's board.
   */
  total: number;
  /**
   * The percentage of the others that the asker is ahead of.
   */
  percentile: number | null;
  /**
   * The result, as text.
   */
  share: string | null;
  challenge: Placing | null;
  /**
   * On its deal's Strict board.
   */
  strict_rank: Rank | null;
  /**
   * What a listed daily earned.
   */
  points: number | null;
  yardsticks: Yardstick[];
  /**
   * Its player's clubs in which this daily counts.
   */
  clubs: ClubLink[];
  /**
   * Those in which it would have, had it been strict.
   */
  strict_clubs_missed: ClubLink[];
  /**
   * The friends whose games count against this one, best first.
   */
  rivals: RivalGame[];
  /**
   * For the site's own pages, which use it to hear that the board has changed.
   */
  ticket: string | null;
}
export interface OwnEntry {
  status: Status;
  /**
   * In the best position reached.
   */
  runs: number;
  /**
   * In the best position reached.
   */
  turned: number;
  score: number;
  /**
   * Undos included.
   */
  moves: number;
  undos: number;
  hints: number;
  elapsed_ms: number;
  /**
   * Undos of an action that showed a card.
   */
  peeks: number;
  /**
   * It has no peek and no hint.
   */
  strict: boolean;
  rank: number;
  name: string;
  guest: boolean;
  game: string;
  /**
   * In a challenge. Equal results share one, and a game with no move has none.
   */
  place: number | null;
}
export interface Placing {
  code: string;
  /**
   * A path on this site.
   */
  url: string;
  /**
   * A path on this site.
   */
  socket: string;
  race: boolean;
  friendly: boolean;
  open: boolean;
  /**
   * In a challenge. Equal results share one, and a game with no move has none.
   */
  place: number | null;
  placed: number;
  /**
   * The player is its host, and it has free seats to give up.
   */
  can_close: boolean;
  /**
   * Best first, once the game has ended. A round has none.
   */
  opponents: Opponent[];
}
/**
 * Someone who has finished the same challenge.
 */
export interface Opponent {
  name: string;
  game: string;
  runs: number;
  turned: number;
  moves: number;
  elapsed_ms: number;
  /**
   * The asker's.
   */
  result: "drawn" | "lost" | "won";
}
export interface Rank {
  rank: number;
  total: number;
}
/**
 * A friend's game that counts in their tally with the asker.
 */
export interface RivalGame {
  name: string;
  game: string;
  runs: number;
  turned: number;
  moves: number;
  /**
   * The asker's.
   */
  result: "drawn" | "lost" | "won";
  tally: Tally;
}
/**
 * From the asker's side.
 */
export interface Tally {
  won: number;
  lost: number;
  drawn: number;
  /**
   * The latest wins in a row, or below 0 the losses.
   */
  streak: number;
}
/**
 * A friend's finished game, as counts.
 */
export interface Ghost {
  name: string;
  status: Status;
  runs: number;
  turned: number;
  moves: number;
  elapsed_ms: number;
  /**
   * `[clock_ms, runs, turned]` at the start, and each time it got further.
   */
  ghost: number[][];
}
export interface Ghosts {
  ghosts: Ghost[];
}
export interface Health {
  status: string;
}
export interface Hints {
  /**
   * Best first. None means a dead end.
   */
  actions: (string | number)[][];
  reasons: Reason[];
  plan: Plan | null;
}
/**
 * What the first hint begins.
 */
export interface Plan {
  actions: (string | number)[][];
  steps: number;
  goal: Goal;
  /**
   * The runs that it completes.
   */
  runs: number;
  /**
   * The joins in suit that it gains, or loses.
   */
  joins: number;
  empty_before: number;
  empty_after: number;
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
   * How many actions came before it.
   */
  seq: number;
  /**
   * `["move", from, to, count]`, `["deal"]`, `["undo"]` or `["resign"]`.
   */
  played: (string | number)[];
  /**
   * It ends no later than its first action that shows a card.
   */
  better: (string | number)[][];
  reason: Missed;
}
/**
 * Ask again every second or two while it is pending.
 */
export interface Lessons {
  status: "pending" | "ready";
  lessons: Lesson[];
}
export interface MatchRecord {
  won: number;
  drawn: number;
  lost: number;
}
export interface Me {
  /**
   * Null for a visitor.
   */
  player: Player | null;
  /**
   * A guest who still has the name that they were given.
   */
  unnamed: boolean;
  today: string;
  next_daily_at: string;
}
export interface Player {
  name: string;
  guest: boolean;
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
  status: Status;
  /**
   * In the best position reached.
   */
  runs: number;
  /**
   * In the best position reached.
   */
  turned: number;
  score: number;
  /**
   * Undos included.
   */
  moves: number;
  undos: number;
  hints: number;
  elapsed_ms: number;
  /**
   * Undos of an action that showed a card.
   */
  peeks: number;
  /**
   * It has no peek and no hint.
   */
  strict: boolean;
  id: string;
  /**
   * A path on this site.
   */
  url: string;
  /**
   * A path on this site.
   */
  socket: string;
  ranked: boolean;
  /**
   * A peek or a hint is refused.
   */
  strict_required: boolean;
  deal: Deal;
  struck: boolean;
  /**
   * It began partway through another game or a solution.
   */
  played_on: boolean;
  created_at: string;
  ended_at: string | null;
}
export interface OwnGames {
  games: OwnGame[];
  next: string | null;
}
export interface PeriodBoard {
  total: number;
  /**
   * The percentage of the others that the asker is ahead of.
   */
  percentile: number | null;
  next: string | null;
  entries: PeriodEntry[];
  you: PeriodEntry | null;
}
export interface PeriodEntry {
  name: string;
  guest: boolean;
  rank: number;
  points: number;
  played: number;
  wins: number;
}
export interface Position {
  deal: string;
  /**
   * @maxItems 10001
   */
  actions: (string | number)[][];
}
export interface PushKey {
  /**
   * The `applicationServerKey`, in base64url.
   */
  key: string;
}
export interface PushSubscription {
  endpoint: string;
  keys: BrowserKeys;
  /**
   * Such as Asia/Kolkata. Until one is known, the site's is used.
   */
  time_zone?: string;
  /**
   * Not used: the push service says when an endpoint has gone.
   */
  expirationTime?: number | null;
}
export interface RatingBoard {
  total: number;
  entries: RatingEntry[];
  /**
   * There even while it is provisional.
   */
  you: RatingEntry | null;
  next: string | null;
}
export interface RatingEntry {
  name: string;
  guest: boolean;
  /**
   * Equal ratings share one. Null for a rating that is not on the board.
   */
  rank: number | null;
  bot: boolean;
  rating: number;
  provisional: boolean;
  matches: number;
}
export interface Recap {
  /**
   * Null if the asker has a result on no closed daily.
   */
  day: string | null;
  deals: RecapDeal[];
}
export interface RecapDeal {
  suits: number;
  /**
   * The asker's.
   */
  game: string;
  rank: number;
  total: number;
  /**
   * The name at the top of the board.
   */
  winner: string;
  rivals: RivalGame[];
}
export interface RecapSeen {
  /**
   * One of the asker's games in the recap.
   */
  game: string;
}
/**
 * All that is needed to check a game with no server.
 */
export interface Record {
  format: "spiderhub-game";
  version: number;
  suits: 1 | 2 | 4;
  key: string;
  commitment: string;
  deck: string[];
  actions: (string | number)[][];
  times_ms: number[];
  result: Result;
}
export interface Result {
  status: Status;
  score: number;
  moves: number;
  runs: number;
  peeks: number;
}
export interface Refusal {
  /**
   * Stable. More may be added.
   */
  code: string;
  /**
   * For a player, in the language of `Accept-Language`.
   */
  message: string;
  /**
   * Which one, for `too_fast`.
   */
  limit?: string;
}
export interface Replay {
  frames: Frame[];
}
export interface Rescue {
  /**
   * How many lead back to a position that can be won. Null if none is found.
   */
  undos: number | null;
  /**
   * A win from that position, if it was asked for.
   */
  line?: (string | number)[][];
}
/**
 * Ask again every second or two while it is pending.
 */
export interface Review {
  status: "pending" | "ready";
  /**
   * `line` wins from the position after so many actions.
   */
  last_winnable: number | null;
  line: (string | number)[][];
  /**
   * No win exists after `played`. Otherwise none was found.
   */
  proved_lost?: boolean;
  played?: (string | number)[] | null;
  /**
   * The runs and cards turned at each position.
   */
  progress?: [unknown, unknown][];
  frames?: Frame[];
}
export interface Rival {
  won: number;
  lost: number;
  drawn: number;
  /**
   * The latest wins in a row, or below 0 the losses.
   */
  streak: number;
  name: string;
  /**
   * The page of the pair's meetings.
   */
  url: string;
}
export interface Rivals {
  rivals: Rival[];
  next: string | null;
}
export interface SeenRecap {
  day: string;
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
  share?: string | null;
}
export interface Shared {
  /**
   * The result's own page.
   */
  url: string;
  /**
   * The result as text, which ends with that page's address.
   */
  text: string;
  /**
   * The result as a PNG of 1200 by 630 pixels, in the same language.
   */
  picture: string;
}
export interface SharedResult {
  code: string;
  /**
   * The sender's.
   */
  name: string;
  runs: number;
  turned: number;
  moves: number;
  /**
   * The cards of a casual game. Null for any other.
   */
  casual: CasualDeal | null;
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
  played: number;
  won: number;
  /**
   * A whole percentage.
   */
  win_rate: number | null;
  win_streak: number;
  best_win_streak: number;
  strict_played: number;
  strict_won: number;
  best_score: number | null;
  fewest_moves: number | null;
  best_ms: number | null;
  matches: MatchRecord1;
}
/**
 * Matches count here, and in no other figure.
 */
export interface MatchRecord1 {
  won: number;
  drawn: number;
  lost: number;
}
export interface StoredGame {
  game: string;
  status: Status;
  score: number;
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
  /**
   * A path on this site.
   */
  url: string;
  /**
   * A path on this site.
   */
  socket: string;
  title: string;
  suits: 1 | 2 | 4;
  rounds: number;
  minutes: number;
  strict: boolean;
  over: boolean;
  /**
   * How many rounds have started.
   */
  number: number;
  /**
   * The code of the current or last round's challenge.
   */
  round: string | null;
  /**
   * That round is being played.
   */
  playing: boolean;
  /**
   * When the next round starts by itself.
   */
  next_at: string | null;
  table: TournamentRow[];
}
export interface TournamentRow {
  /**
   * Equal points share one.
   */
  rank: number;
  entrant: number;
  /**
   * What they go by here.
   */
  name: string;
  points: number;
  /**
   * The points from each finished round. Null where they had no seat.
   */
  rounds: (number | null)[];
  you: boolean;
  bot: boolean;
  /**
   * They get a seat in the next round.
   */
  active: boolean;
}
export interface WantedCards {
  daily_suits?: (1 | 2 | 4) | null;
}
export interface WantedRescue {
  deal: string;
  /**
   * @maxItems 10001
   */
  actions: (string | number)[][];
  line?: boolean;
}
