// The frame buffer and its playhead, as docs/playback.md sets out. Times are in ms.
/** @import { Events, Frame, Moment } from "../types.js" */

const MOST_FRAMES = 32;
const TRANSITS_KEPT = 64;
const GAPS_KEPT = 8;
const USUAL_GAP = 1000 / 30;
const LONGEST_GAP = 500;
const MOST_JITTER = 200;
const MARGIN = 5;
const EASE_OVER = 1000;
const MOST_EASE = 0.1;
const JUMP = 250;

/** @returns {Events} */
export const noEvents = () => ({ kicks: [], pulls: [], goals: [], impacts: [] });

/** @param {number} value @param {number} low @param {number} high */
export const clamp = (value, low, high) => Math.min(Math.max(value, low), high);

/** @template T @param {T[]} list @param {T} item @param {number} most */
function pushBounded(list, item, most) {
  if (list.push(item) > most) list.shift();
}

/** Plays one connection's frames; a new connection has a new clock and needs a new one. */
export class Playback {
  /** On the server's clock. */
  playhead = -Infinity;
  /** @type {{frame: Frame, toldUpTo: number}[]} Oldest first, with the tick of the events told. */
  #queue = [];
  /** @type {number[]} Arrival time less server time. */
  #transits = [];
  /** @type {number[]} */
  #gaps = [];
  /** Local time less the server time that should be showing. */
  #offset = 0;
  /** The local time at which the playhead was last moved. */
  #movedAt = 0;

  /** How far the playhead is behind the newest frame. */
  get buffered() {
    return Math.max(0, (this.#queue.at(-1)?.frame.clock ?? -Infinity) - this.playhead) || 0;
  }

  /** @param {Frame} frame @param {number} now @param {boolean} paused */
  push(frame, now, paused) {
    const previous = this.#queue.at(-1)?.frame;
    pushBounded(this.#queue, { frame, toldUpTo: -Infinity }, MOST_FRAMES);
    if (paused) {
      this.#transits = [];
      this.#gaps = [];
      this.playhead = frame.clock;
      return;
    }
    const starting = !previous || this.#transits.length === 0;
    if (!starting) pushBounded(this.#gaps, frame.clock - previous.clock, GAPS_KEPT);
    pushBounded(this.#transits, now - frame.clock, TRANSITS_KEPT);

    const fastest = Math.min(...this.#transits);
    const jitter = Math.min(Math.max(...this.#transits) - fastest, MOST_JITTER);
    // The second longest, so that one stall does not count.
    const gap = [...this.#gaps].sort((a, b) => b - a)[1] ?? USUAL_GAP;
    this.#offset = fastest + jitter + Math.min(gap, LONGEST_GAP) + MARGIN;
    if (starting) {
      this.playhead = Math.max(this.playhead, now - this.#offset);
      this.#movedAt = now;
    }
  }

  /** @param {number} now @returns {Required<Moment> | null} */
  advance(now) {
    const queue = this.#queue;
    if (queue.length === 0) return null;
    const jumped = this.#movePlayhead(now, queue[queue.length - 1].frame.clock);

    const reached = Math.max(
      queue.findLastIndex(({ frame }) => frame.clock <= this.playhead),
      0,
    );
    const from = queue[reached].frame;
    const to = queue[reached + 1]?.frame ?? from;
    const span = to.clock - from.clock;
    const share = span > 0 ? clamp((this.playhead - from.clock) / span, 0, 1) : 0;

    const events = noEvents();
    for (const entry of queue.slice(0, reached + 1)) tell(entry, Infinity, events);
    if (to !== from) tell(queue[reached + 1], from.tick + share * (to.tick - from.tick), events);
    if (jumped) events.impacts = [];
    queue.splice(0, reached);
    return { from, to, share, events };
  }

  /** @param {number} now @param {number} newest @returns {boolean} Whether it jumped. */
  #movePlayhead(now, newest) {
    const elapsed = Math.max(now - this.#movedAt, 0);
    this.#movedAt += elapsed;
    if (this.#transits.length === 0) return elapsed > JUMP;
    const wanted = now - this.#offset;
    const behind = wanted - (this.playhead + elapsed);
    const jumped = elapsed > JUMP || behind > JUMP;
    const eased = this.playhead + elapsed * (1 + clamp(behind / EASE_OVER, -MOST_EASE, MOST_EASE));
    this.playhead = Math.min(jumped ? Math.max(wanted, this.playhead) : eased, newest);
    return jumped;
  }
}

/**
 * Adds to `events` those of one frame that are not yet told, up to a tick.
 * @param {{frame: Frame, toldUpTo: number}} entry @param {number} tick @param {Events} events
 */
function tell(entry, tick, events) {
  for (const kind of /** @type {(keyof Events)[]} */ (Object.keys(events))) {
    for (const event of entry.frame.events[kind]) {
      if (event.tick > entry.toldUpTo && event.tick <= tick) {
        /** @type {unknown[]} */ (events[kind]).push(event);
      }
    }
  }
  entry.toldUpTo = tick;
}
