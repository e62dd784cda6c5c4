// Parses a message from the server. For the balls of a large plain frame, JSON.parse would make
// thousands of little arrays 30 times a second, so those are read straight into one typed array.

const BALLS = '"balls":[[';
export const VALUES_A_BALL = 6;
const [ZERO, NINE, POINT, MINUS, COMMA, OPEN, CLOSE] = [..."09.-,[]"].map((c) => c.charCodeAt(0));

let values = new Float32Array(0);

/**
 * @param {string} text
 * @returns {any} A plain frame's `balls` may be flat, and then last only until the next call.
 */
export function parseMessage(text) {
  const start = text.indexOf(BALLS);
  const found = start >= 0 && scanBalls(text, start + BALLS.length);
  if (!found) return JSON.parse(text);
  const rest = JSON.parse(`${text.slice(0, start)}"balls":0${text.slice(found.end)}`);
  return rest.balls === 0 ? { ...rest, balls: found.balls } : JSON.parse(text);
}

/**
 * Reads rows of six decimals, as the server writes them. Anything else gives null.
 * @param {string} text @param {number} start Just inside the first row.
 */
function scanBalls(text, start) {
  if (values.length < text.length / 2) values = new Float32Array(text.length);
  const out = values;
  let count = 0;
  for (let at = start; ;) {
    for (let column = 1; column <= VALUES_A_BALL; column++) {
      let code = text.charCodeAt(at++);
      let digits = 0;
      let divisor = 1;
      if (code === MINUS) {
        divisor = -1;
        code = text.charCodeAt(at++);
      }
      for (; code >= ZERO && code <= NINE; code = text.charCodeAt(at++)) {
        digits = 10 * digits + code - ZERO;
      }
      if (code === POINT) {
        while ((code = text.charCodeAt(at++)) >= ZERO && code <= NINE) {
          digits = 10 * digits + code - ZERO;
          divisor *= 10;
        }
      }
      if (code !== (column < VALUES_A_BALL ? COMMA : CLOSE)) return null;
      out[count++] = digits / divisor;
    }
    if (text.charCodeAt(at) === CLOSE) return { balls: out.subarray(0, count), end: at + 1 };
    if (text.charCodeAt(at++) !== COMMA || text.charCodeAt(at++) !== OPEN) return null;
  }
}
