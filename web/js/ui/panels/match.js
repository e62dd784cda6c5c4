// A match: the score, clock and energy, the countdown and the result, and the host's buttons.
/** @import { App } from "../../app.js" */
/** @import { Kicker } from "../../kicker.js" */
/** @import { Match, Player, Team } from "../../types.js" */
import { announce, el, find, findAll, nameOf, setText, tint } from "../dom.js";
import { mountDialog } from "./dialog.js";

const REFRESH_MS = 100;

/** @param {Team} team */
const titleOf = ({ symbol, name }) => `${symbol} ${name}`;

/** @param {App} app @param {Kicker} kicker */
export function mountMatch(app, kicker) {
  const energy = find("#energy progress", HTMLProgressElement);
  let heardAt = 0;
  let phase = "";

  function showTime() {
    const { match, paused, speed } = app.room ?? {};
    if (!match) return;
    const running = !paused && app.status === "online";
    const passed = running ? ((performance.now() - heardAt) / 1000) * (speed ?? 1) : 0;
    // Notices come once a second; counting on any further would only have to be taken back.
    const left = Math.max(Math.ceil(match.remaining - Math.min(passed, 1)), 0);
    const clock = `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`;
    setText(find("#match-clock"), match.phase === "playing" ? clock : "Ready");
    setText(find("#countdown"), String(Math.max(left, 1)));
    Object.assign(energy, { max: match.energy.max, value: kicker.energy });
  }
  setInterval(showTime, REFRESH_MS);

  app.on("room", ({ match, you }, notice) => {
    if (notice === "match") heardAt = performance.now();
    find("#end-match").hidden = !match;
    find("#score").hidden = !match || match.phase === "result";
    find("#countdown").hidden = match?.phase !== "countdown";
    find("#result").hidden = match?.phase !== "result";
    if (match) {
      showScore(match, you);
      showTime();
      if (match.phase === "result") showResult(match);
      if (match.phase === "playing" && phase === "countdown") announce("The match has begun");
    }
    phase = match?.phase ?? "";
  });
  mountHostButtons(app);
}

/** @param {Match} match @param {Player} you */
function showScore({ teams }, you) {
  findAll("#score .team").forEach((line, index) => {
    tint(line, teams[index].color);
    setText(line.children[0], titleOf(teams[index]));
    setText(line.children[1], String(teams[index].score));
  });
  find("#mission").hidden = find("#energy").hidden = you.team === null;
  if (you.team === null) return;
  const [ours, theirs] = [teams[you.team], teams[1 - you.team]];
  setText(find("#mission"), `You are ${titleOf(ours)}. Hit the ${theirs.symbol} wall.`);
  find("#energy").style.accentColor = ours.color;
}

/** @param {Match} match */
function showResult({ teams, winner = null, top = [] }) {
  const title = winner === null ? "A draw" : `${titleOf(teams[winner])} win`;
  const score = `${teams[0].score} – ${teams[1].score}`;
  setText(tint(find("#result-title"), winner === null ? "" : teams[winner].color), title);
  setText(find("#result-score"), score);
  const rows = top.map((scorer) =>
    el("li", {}, teams[scorer.team].symbol, nameOf(scorer), el("b", {}, String(scorer.goals))),
  );
  find("#top-scorers").replaceChildren(...rows);
  announce(`${title}, ${score}`);
}

/** @param {App} app */
function mountHostButtons(app) {
  const length = find("#match-length", HTMLSelectElement);
  const start = () =>
    void app.command({ type: "mode", mode: "match", seconds: Number(length.value) });
  mountDialog("match");
  find("#start-match").onsubmit = find("#rematch").onclick = start;
  for (const button of findAll("[data-end-match]")) {
    button.onclick = () => app.command({ type: "mode", mode: "free" });
  }
}
