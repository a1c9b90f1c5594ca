// Appended to simcord's app.js, whose names it uses: state, dispatch, selections and installSnapshot.
{
  // Like Discord, stay at the newest controls until the player scrolls up.
  const timeline = document.querySelector(".channel-timeline");
  let following = true;
  const note = () => { following = timeline.scrollHeight - timeline.scrollTop - timeline.clientHeight < 40; };
  for (const input of ["wheel", "touchmove", "keyup", "mouseup"]) {
    timeline.addEventListener(input, (event) => {
      if (event.target.closest("button, .preview-select") && input.endsWith("up")) return;
      following = false;
      setTimeout(note, 300);
    }, { passive: true });
  }
  timeline.addEventListener("mousedown", (event) => { if (event.target === timeline) following = false; });
  document.querySelector(".channel-composer").addEventListener("submit", () => { following = true; });
  const follow = () => { if (following) timeline.scrollTop = timeline.scrollHeight; };
  setInterval(follow, 50);
  // At once when a message grows, so that its controls stay in place.
  new ResizeObserver(follow).observe(document.querySelector("#channel-message-list"));

  // Who is playing, and in which channel or thread.
  const [channel, person] = ["channel", "person"].map((name) => {
    const picker = Object.assign(document.createElement("select"), { id: `demo-${name}`, hidden: true });
    picker.className = "demo-picker";
    picker.addEventListener("change", () => {
      const app = picker.selectedOptions[0].app;
      if (app) person.value = state.snapshot.viewerId;
      go(channel.value, app);
    });
    return document.querySelector(".channel-header").appendChild(picker);
  });
  const go = (channelId, app = {}) => {
    following = true;
    dispatch("viewer", { viewer_id: person.value, channel_id: channelId, ...app });
  };
  const fill = (picker, label, choices, chosen) => {
    const wanted = JSON.stringify([choices.map(({ id, name }) => [id, name]), chosen]);
    if (picker.dataset.shown === wanted) return; // filling it again would close its list
    picker.dataset.shown = wanted;
    picker.replaceChildren(...choices.map(({ id, name }) => new Option(name, id, false, id === chosen)));
    picker.title = picker.ariaLabel = label;
    picker.hidden = choices.length < 2;
  };

  // A member's Apps menu stands beneath the people, in the same list.
  const addApps = ({ apps, words }) => {
    if (!apps.length || person.querySelector("optgroup")) return;
    const group = Object.assign(document.createElement("optgroup"), { label: words.apps });
    for (const { name, ...app } of apps) group.append(Object.assign(new Option(name, name), { app }));
    person.append(group);
  };

  // A thread's mention, or a link to it, leads there and not to Discord.
  timeline.addEventListener("click", (event) => {
    const link = event.target.closest("a[href^='https://discord.com/channels/']");
    const mention = event.target.closest(".mention");
    const found = state.snapshot.demo.channels.find(
      ({ id, name }) => link?.href.split("/")[5] === id || mention?.textContent === `#${name}`,
    );
    if (link) event.preventDefault();
    if (found && found.id !== channel.value) go(found.id);
  });

  // A menu shows what its message says, and not its last pick, unless it is open.
  const install = installSnapshot;
  installSnapshot = (snapshot, force = false) => {
    for (const key of selections.drafts.keys()) {
      if (key !== state.dropdown?.key) selections.drafts.delete(key);
    }
    if (snapshot?.demo) {
      fill(channel, snapshot.demo.words.channel, snapshot.demo.channels, snapshot.channelId);
      fill(person, snapshot.demo.words.person, snapshot.viewers, snapshot.viewerId);
      addApps(snapshot.demo);
    }
    return install(snapshot, force);
  };
}
