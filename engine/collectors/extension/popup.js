import { api } from "./log.js";

async function draw() {
  const { recording, stoppedByIdle } = await api.storage.local.get(["recording", "stoppedByIdle"]);
  const toggle = document.getElementById("toggle");
  document.getElementById("status").textContent = recording
    ? "Recording your searches, and the pages that you open from them."
    : `Not recording.${stoppedByIdle ? " It stopped by itself while you were away." : ""}`;
  toggle.textContent = recording ? "Stop" : "Start";
  toggle.onclick = () => api.runtime.sendMessage({ recording: !recording });
}

api.storage.local.onChanged.addListener(draw);
draw();
