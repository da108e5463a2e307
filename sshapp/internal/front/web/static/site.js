for (const button of document.querySelectorAll("[data-copy]")) {
  const [command, message] = [button.previousElementSibling, button.nextElementSibling];
  button.hidden = false;
  button.onclick = async () => {
    try {
      await navigator.clipboard.writeText(command.textContent);
      [button.textContent, message.textContent] = ["Copied", ""];
    } catch {
      getSelection().selectAllChildren(command);
      message.textContent = "The browser would not copy it. It is selected, so you can copy it yourself.";
    }
  };
}

const replay = document.getElementById("replay");
if (replay) {
  const now = document.getElementById("now");
  now.textContent = "Loading the replay… This is the last position.";
  try {
    const response = await fetch(replay.dataset.frames);
    play(await response.json());
  } catch {
    now.textContent = "The replay did not load. This is the last position; reload to try again.";
  }
}

// play runs a replay. It knows nothing of any game: each frame lists the cells that change, and how each then looks.
function play({ looks, frames }) {
  const [button, slider, speed, now] = ["play", "seek", "speed", "now"].map((id) => document.getElementById(id));
  const cells = replay.querySelectorAll(".cells i");
  const wanted = [];
  const drawn = [];
  const last = frames.length - 1;
  let at = -1;
  let timer = null;
  let shown = 0; // on the film's own clock, which may stand between two frames

  function show(frame) {
    for (let n = frame < at ? 0 : at + 1; n <= frame; n++) {
      const changes = frames[n].changes;
      for (let i = 0; i < changes.length; i += 3) {
        for (let cell = changes[i]; cell < changes[i] + changes[i + 1]; cell++) wanted[cell] = changes[i + 2];
      }
    }
    wanted.forEach((look, cell) => {
      if (drawn[cell] !== look) [cells[cell].className, cells[cell].textContent] = looks[look];
      drawn[cell] = look;
    });
    slider.value = at = frame;
    showClock(frames[at].time);
    slider.setAttribute("aria-valuetext", now.textContent);
  }

  function showClock(ms) {
    const digits = new Date(ms % 3600000).toISOString().slice(14, 23); // "mm:ss.mmm"
    let time = `${Math.floor(ms / 3600000)}:${digits}`;
    if (ms < 3600000) time = digits.replace(/^0/, "");
    if (ms < 60000) time = `${(ms / 1000).toFixed(3)}s`;
    now.textContent = `${time} · ${frames[at].text}`;
  }

  function pause() {
    cancelAnimationFrame(timer);
    timer = null;
    button.textContent = at === last ? "Again" : "Play";
  }

  function start() {
    if (at === last) jump(0);
    let before = performance.now();
    button.textContent = "Pause";
    timer = requestAnimationFrame(function tick(time) {
      shown += Math.min(250, Math.max(0, time - before)) * speed.value; // capped, so that a hidden tab does not skip ahead
      before = time;
      let frame = at;
      while (frame < last && frames[frame + 1].ms <= shown) frame++;
      if (frame !== at) show(frame);
      if (at === last) return pause();
      const [from, to] = [frames[at], frames[at + 1]]; // the clock runs fast during a pause that was shortened
      showClock(Math.floor(from.time + ((to.time - from.time) * (shown - from.ms)) / (to.ms - from.ms)));
      timer = requestAnimationFrame(tick);
    });
  }

  function jump(frame) {
    show(frame);
    shown = frames[frame].ms;
    pause();
  }

  slider.max = last;
  slider.oninput = () => jump(Number(slider.value));
  button.onclick = () => (timer === null ? start() : pause());
  for (const split of document.querySelectorAll("[data-at]")) {
    split.disabled = false;
    split.onclick = () => jump(Math.max(0, frames.findLastIndex((frame) => frame.at <= split.dataset.at)));
  }
  replay.querySelector(".controls").hidden = false;
  jump(0);
  if (!matchMedia("(prefers-reduced-motion: reduce)").matches) start();
}
