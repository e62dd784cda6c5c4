// A crowd of controllers who play a match by what one shared spectator sees, as people watch a stage.
import { connect, join } from "./socket.js";

function aimAtGoal(stage, you) {
  const frame = stage.last("frame");
  const { scene } = stage.last("scene") ?? stage.welcome;
  const goal = stage.last("match").teams[1 - you.team].goal;
  const ball = frame.balls[you.ball - 1];
  if (!ball) return undefined;
  const direction = frame.angle + ((goal + 0.5) * 2 * Math.PI) / scene.sides;
  const dx = scene.radius * Math.cos(direction) - ball[0];
  const dy = scene.radius * Math.sin(direction) - ball[1];
  const scale = 15 / Math.hypot(dx, dy);
  return { type: "kick", ball: you.ball, impulse: [dx * scale, dy * scale] };
}

/**
 * Joins `count` bots. While a match is in play they take turns to kick, each about every two
 * seconds. Resolves to the bots, and the spectator whose frames they share.
 */
export async function startBots(t, server, count, query = {}) {
  const stage = await connect(t, server, query);
  const brief = { ...query, rate: 0, notices: "brief" };
  const bots = await Promise.all(
    Array.from({ length: count }, (_, i) =>
      join(t, server, { name: `Bot ${i + 1}`, role: "controller" }, brief),
    ),
  );

  let turn = 0;
  stage.socket.on("message", () => {
    if (stage.messages.at(-1).type !== "frame" || stage.last("match")?.phase !== "playing") return;
    for (const until = turn + Math.ceil(count / 60); turn < until; turn++) {
      const bot = bots[turn % Math.max(count, 60)];
      const you = bot && (bot.last("you") ?? bot.welcome.you);
      const kick = you && you.team !== null && aimAtGoal(stage, you);
      if (kick) bot.send(kick);
    }
  });
  return { bots, stage };
}
