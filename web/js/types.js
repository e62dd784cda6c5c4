// The shapes that the viewer's modules share. Only the type checker reads this file.
// Members that come from the server keep the names that docs/protocol.md gives them.

/**
 * @typedef {{x: number, y: number}} Point
 * @typedef {{type: string} & Record<string, unknown>} Command
 * @typedef {{type: "ok", tick: number, applied: number, energy?: number}} Ok
 * @typedef {{type: "error", code: string, message: string, energy?: number}} Refusal
 *   Beside the server's codes, `offline` says that the connection was down or dropped.
 * @typedef {Ok | Refusal} Answer
 *
 * @typedef {{sides: number, radius: number, angle: number, spin: number, balls: number,
 *   gravity: number, gravity_angle: number} & Record<string, any>} Scene
 * @typedef {{scene: Scene, ball_radius: number}} Setting A `scene` notice, as frames need it.
 * @typedef {{name: string, label: string, unit: string, help: string, min: number, max: number,
 *   default: number | "auto", integer: boolean, live: boolean, auto: boolean,
 *   slider: {min: number, max: number, step: number, log: boolean}}} Parameter
 * @typedef {{name: string, title: string, lesson: boolean, watch: string,
 *   predicts?: string}} Preset
 * @typedef {{id: number, name: string, color: string, host: boolean,
 *   role: "spectator" | "player" | "controller", ball: number | null, team: number | null}} Player
 * @typedef {{name: string, color: string, symbol: string, goal: number, score: number,
 *   players: number}} Team
 * @typedef {{phase: "countdown" | "playing" | "result", remaining: number, teams: Team[],
 *   energy: {max: number, recharge: number, least: number}, winner?: number | null,
 *   top?: {id: number, name: string, color: string, team: number, goals: number}[]}} Match
 * @typedef {{locked: boolean, guests: "watch" | "kick" | "pull", idle_demo: number}} Rules
 */

/**
 * What the server last said about the room.
 * @typedef {object} Room
 * @property {string | null} link The guest link that other devices can reach.
 * @property {Player} you
 * @property {Scene} scene
 * @property {number} ball_radius
 * @property {boolean} paused
 * @property {"free" | "demo" | "match"} mode
 * @property {number} speed
 * @property {string | null} preset
 * @property {Rules} rules
 * @property {number} max_balls
 * @property {Parameter[]} parameters
 * @property {Preset[]} presets
 * @property {{count: number, viewers: number, list: Player[]}} players
 * @property {Match | null} match
 */

/**
 * @typedef {"connecting" | "online" | "reconnecting" | "waiting" | "full" | "removed" | "deleted" |
 *   "refused"} Status `waiting` is for a room that does not exist. The last three are final.
 *
 * @typedef {{tick: number, player: number, name: string, color: string}} Deed
 * @typedef {Deed & {ball: number, impulse: [number, number]}} Kick
 * @typedef {Deed & {x: number, y: number, strength: number}} Pull
 * @typedef {Deed & {ball: number, team: number}} Goal
 * @typedef {{tick: number, x: number, y: number, speed: number, wall: number}} Impact
 * @typedef {{kicks: Kick[], pulls: Pull[], goals: Goal[], impacts: Impact[]}} Events
 * @typedef {{energy: Record<string, number>, diagnostics: Record<string, number>}} Stats
 */

/**
 * The world at one moment. Ball n is at index n - 1.
 * @typedef {object} Picture
 * @property {number} tick Fractional between frames.
 * @property {number} epoch
 * @property {number} time
 * @property {number} wallAngle
 * @property {Scene} scene
 * @property {number} ballRadius
 * @property {number} count
 * @property {Float32Array} x
 * @property {Float32Array} y
 * @property {Float32Array} angle
 * @property {{vx: Float32Array, vy: Float32Array, spin: Float32Array} | null} motion
 *   Packed frames have none.
 * @property {Float32Array | null} bend
 * @property {Stats | null} stats
 */

/**
 * A picture as the server sent it. It never changes, so it may be kept.
 * @typedef {Picture & {clock: number, lag: number | null, events: Events}} Frame
 */

/**
 * A place between two frames, and the events passed on the way there.
 * @typedef {{from: Frame, to: Frame, share: number, events?: Events}} Moment
 */

/**
 * Says what to show in place of the live room. It is asked once for each displayed frame.
 * @typedef {(now: number) => Moment | null} Source
 */

/**
 * Draws in CSS pixels, on a context that is saved and restored round the call.
 * @typedef {(context: CanvasRenderingContext2D, picture: Picture,
 *   camera: import("./view/camera.js").Camera) => void} Layer
 */

/**
 * @typedef {object} ViewOptions
 * @property {boolean} rotating Turn with the walls, so that they stand still.
 * @property {boolean} colorBySpeed Colour balls from `SPEED_COLORS` in view/palette.js.
 * @property {number} topSpeed The speed that gets the last of those colours, in m/s.
 * @property {number | null} selected The number of the ball last grabbed, or picked by key.
 * @property {boolean} markSelected Ring that ball.
 * @property {boolean} pickOnly A press selects a ball, and neither kicks nor pulls.
 */

/**
 * What one part of the page needs of the stream. The server is asked for the most that any needs.
 * @typedef {object} Demand
 * @property {boolean} [plain] Frames with velocities, however large the world.
 * @property {number} [plainUpTo] The same, while it has at most this many balls.
 * @property {boolean} [stats]
 * @property {number} [rate] Frames a second.
 * @property {boolean} [everyone] The whole list of players.
 */

/**
 * @typedef {object} Network
 * @property {number} roundTrip Of the last ping, in ms.
 * @property {number} buffer How far the picture is behind the newest frame, in ms.
 * @property {number} frames Received so far.
 * @property {number} skipped Frames so far that were due at our rate and never came.
 * @property {number} bytes Received so far, counting a character as one.
 */

/**
 * What `app.on(name, handler)` hands to the handler.
 * @typedef {object} AppEvents
 * @property {[room: Room, notice: string]} room After each notice that changes it.
 * @property {[status: Status, reason: string]} status
 * @property {[frame: Frame, text: string]} frame Each live frame as it arrives, and its JSON.
 * @property {[picture: Picture, events: Events, now: number]} picture Once for each displayed
 *   frame, before it is drawn, with the events that playback just reached. The picture's arrays
 *   are reused: copy what you keep.
 * @property {[options: ViewOptions]} options
 * @property {[text: string]} toast
 * @property {[message: any]} message Every message but frames, such as `exported`.
 */

export {};
