// The picture between two frames, as docs/playback.md sets out.
/** @import { Moment, Picture } from "../types.js" */
import { columns } from "../net/frame.js";

const TURN = 2 * Math.PI;
// Over more world time than this, in seconds, a straight line says nothing true about a path.
const LONGEST_BLEND = 0.5;

export class Interpolator {
  #columns = columns(6, 0);

  /** @param {Moment} moment @returns {Picture} Its arrays are reused by the next call. */
  blend({ from, to, share }) {
    if (share >= 1) return to;
    const seconds = to.time - from.time;
    if (share <= 0 || to.epoch !== from.epoch || seconds <= 0 || seconds > LONGEST_BLEND)
      return from;

    if (this.#columns[0].length !== from.count) this.#columns = columns(6, from.count);
    const [x, y, angle, vx, vy, spin] = this.#columns;
    /** @param {Float32Array} out @param {Float32Array} a @param {Float32Array} b */
    const mix = (out, a, b) => mixInto(out, a, b, share);
    const [before, after] = [from.motion, to.motion];
    const { bend } = from;
    const picture = {
      ...from,
      tick: from.tick + share * (to.tick - from.tick),
      time: from.time + share * seconds,
      wallAngle: from.wallAngle + share * (to.wallAngle - from.wallAngle),
      x: mix(x, from.x, to.x),
      y: mix(y, from.y, to.y),
      angle: turnInto(angle, from, to, share),
      motion: before &&
        after && {
          vx: mix(vx, before.vx, after.vx),
          vy: mix(vy, before.vy, after.vy),
          spin: mix(spin, before.spin, after.spin),
        },
      bend: bend && to.bend?.length === bend.length ? mix(bend.slice(), bend, to.bend) : bend,
    };
    keepInside(picture);
    return picture;
  }
}

/**
 * What `b` lacks stays as it is in `a`.
 * @param {Float32Array} out @param {Float32Array} a @param {Float32Array} b @param {number} share
 */
function mixInto(out, a, b, share) {
  const shared = Math.min(a.length, b.length);
  for (let i = 0; i < shared; i++) out[i] = a[i] + share * (b[i] - a[i]);
  out.set(a.subarray(shared), shared);
  return out;
}

/**
 * Angles are wrapped, so the spin has to say how many whole turns lie between two of them.
 * @param {Float32Array} out @param {Picture} from @param {Picture} to @param {number} share
 */
function turnInto(out, from, to, share) {
  const shared = Math.min(from.count, to.count);
  const [before, after] = [from.motion?.spin, to.motion?.spin];
  const seconds = to.time - from.time;
  for (let i = 0; i < shared; i++) {
    const expected = before && after ? ((before[i] + after[i]) / 2) * seconds : 0;
    const seen = to.angle[i] - from.angle[i];
    out[i] = from.angle[i] + share * (seen + TURN * Math.floor((expected - seen) / TURN + 0.5));
  }
  out.set(from.angle.subarray(shared), shared);
  return out;
}

/**
 * Balls blend along lines while the walls turn, which can leave one in a wall.
 * @param {Picture} picture
 */
function keepInside({ scene, wallAngle, ballRadius, bend, count, x, y }) {
  const { sides, radius } = scene;
  const sector = TURN / sides;
  const reach = radius * Math.cos(sector / 2) - ballRadius + Math.max(0, ...(bend ?? []));
  const halfLength = reach * Math.tan(sector / 2);
  const normalAngle = (/** @type {number} */ wall) => wallAngle + (wall + 0.5) * sector;
  const normalsX = Float64Array.from({ length: sides }, (_, wall) => Math.cos(normalAngle(wall)));
  const normalsY = Float64Array.from({ length: sides }, (_, wall) => Math.sin(normalAngle(wall)));
  // A whole number of turns below any angle that atan2 gives, so that walls count up from 0.
  const firstVertex = (wallAngle % TURN) - 2 * TURN;
  for (let i = 0; i < count; i++) {
    if (x[i] * x[i] + y[i] * y[i] <= reach * reach) continue;
    const wall = Math.floor((Math.atan2(y[i], x[i]) - firstVertex) / sector) % sides;
    const normalX = normalsX[wall];
    const normalY = normalsY[wall];
    if (x[i] * normalX + y[i] * normalY <= reach) continue;
    const along = Math.min(Math.max(y[i] * normalX - x[i] * normalY, -halfLength), halfLength);
    x[i] = reach * normalX - along * normalY;
    y[i] = reach * normalY + along * normalX;
  }
}
