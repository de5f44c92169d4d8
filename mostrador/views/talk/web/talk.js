// Plays a talk, in the app and in its file, with no help from a server. It follows `parts.js` in one script.

const ALONG = { ArrowRight: 1, PageDown: 1, " ": 1, ArrowLeft: -1, PageUp: -1 };
const WITHIN = { ArrowDown: 1, ArrowUp: -1 };
const SWIPE_PX = 60;
const BUILD_MS = 3000;
const [LARGEST_FIT, SMALLEST_FIT] = [1.32, 0.5];
const PHONE_PX = 700;

export class Talk {
  // A place is a slide's index, a choice's and, on a moving picture, a turn. `onmove` is told each one that the user
  // reaches. With `onleave`, there is a button to leave.
  constructor(data, place, { onmove = () => {}, onleave = null, look = "" } = {}) {
    Object.assign(this, { data, onmove, picture: null, guess: null, timer: null });
    const button = (name, action, sign) => Object.assign(element("button", `m-${name}`, sign ?? this.say(name)), { onclick: action, ariaLabel: this.say(name) });
    [this.title, this.text, this.stage] = [element("h1", "m-title"), element("p", "m-says"), element("div", "m-stage")];
    [this.note, this.choices, this.count] = [element("p", "m-rests-on"), element("div", "m-choices"), element("span", "m-count")];
    [this.previous, this.next] = [button("previous", () => this.along(-1), "‹"), button("next", () => this.along(1), "›")];
    const steps = data.slides.length > 1 ? [this.previous, this.count, this.next] : [];
    const remote = element("div", "m-remote", ...steps, ...(onleave ? [button("leave", onleave)] : []));
    this.slide = element("div", "m-slide m-picture", this.title, this.text, this.stage, this.note, element("div", "m-footer", this.choices, remote));
    this.root = element("div", `m-talk ${look}`, this.slide);
    for (const [name, color] of Object.entries(data.colors)) this.slide.style.setProperty(`--${name}`, color);
    this.stage.onclick = ({ target }) => {
      if (!target.dataset.guess) return;
      this.guess = Number(target.dataset.guess);
      this.go({ ...this.place, choice: 1 });
    };
    this.hearSwipes();
    this.resizing = new ResizeObserver(() => requestAnimationFrame(() => this.fit()));
    this.resizing.observe(this.root);
    this.show(place);
  }

  say(key, values) {
    return this.data.words[key].replace(/\{(\w+)\}/g, (_, name) => values[name]);
  }

  get current() {
    return this.data.slides[this.place.slide];
  }

  go(place) {
    this.stop();
    this.show(place);
    this.onmove(this.place);
  }

  along(by) {
    const { slide, choice } = this.place;
    const { builds, choices } = this.current;
    if (builds && choices[choice + by]) return this.go({ slide, choice: choice + by });
    if (this.data.slides[slide + by]) this.go({ slide: slide + by });
  }

  // A moment has turns to move through, as does a page on its own. A slide of the Tour has choices.
  within(by) {
    const count = this.current.choices.length;
    if (this.current.has_headline) this.picture.go(this.picture.turn + by);
    else this.choose((this.place.choice + by + count) % count);
  }

  choose(choice) {
    this.go({ slide: this.place.slide, choice, turn: this.current.has_headline ? this.picture.turn : null });
  }

  play() {
    this.go({ slide: this.place.slide, choice: 0 });
    this.timer = setInterval(() => {
      const { slide, choice } = this.place;
      if (choice + 2 >= this.current.choices.length) this.stop();
      this.show({ slide, choice: choice + 1 });
      this.onmove(this.place);
    }, BUILD_MS);
    this.drawChoices();
  }

  stop() {
    clearInterval(this.timer);
    this.timer = null;
  }

  show({ slide = 0, choice = null, turn = null }) {
    const { slides } = this.data;
    slide = Math.min(Math.max(slide, 0), slides.length - 1);
    choice = Math.min(choice ?? slides[slide].first, slides[slide].choices.length - 1);
    const isSameSlide = slide === this.place?.slide;
    this.place = { slide, choice, turn };
    const { text, note, picture } = this.current.choices[choice];
    [this.title.textContent, this.text.textContent, this.note.textContent] = [this.current.title, text, note];
    this.count.textContent = this.say("slide_of", { n: slide + 1, last: slides.length });
    const canBuild = by => this.current.builds && this.current.choices[choice + by];
    [this.previous.disabled, this.next.disabled] = [-1, 1].map(by => !slides[slide + by] && !canBuild(by));
    this.drawChoices();
    this.drawPicture(picture, isSameSlide);
    if (isSameSlide && !this.picture) this.nameSpans();
    else this.fit();
    if (!isSameSlide && this.root.getBoundingClientRect().top < 0) this.root.scrollIntoView();
  }

  drawChoices() {
    const { choices, invitation, builds } = this.current;
    const focused = [...this.choices.children].indexOf(document.activeElement);
    const buttons = choices.map(({ label }, index) =>
      Object.assign(element("button", "", label), { ariaPressed: index === this.place.choice, onclick: () => this.choose(index) }),
    );
    const toggle = () => (this.timer ? (this.stop(), this.drawChoices()) : this.play());
    const play = Object.assign(element("button", "m-play", this.say(this.timer ? "pause" : "play")), { onclick: toggle });
    const lead = builds && choices.length > 3 ? play : element("span", "", invitation);
    this.choices.replaceChildren(...(choices.length > 1 ? [lead, ...buttons] : []));
    this.choices.children[focused]?.focus({ preventScroll: true });
  }

  drawPicture(part, isSameSlide) {
    const wasMoving = this.picture;
    this.picture?.close();
    this.picture = null;
    this.title.hidden = this.current.has_headline;
    this.slide.querySelector(":scope > .m-heading")?.remove();
    if (part.kind === "Moving") {
      const options = { lead: part.lead, rows: part.rows, chat: !!part.lead, large: true };
      const settled = turn => this.onmove((this.place = { ...this.place, turn }));
      this.picture = new Picture(this.data.frames[part.frames], options, this.place.turn ?? part.turn, settled);
      this.stage.replaceChildren(this.picture.whole());
      if (this.current.has_headline) this.slide.prepend(this.picture.headline);
      this.picture.measure();
    } else if (isSameSlide && !wasMoving) {
      morph(this.stage.firstChild, drawPart(part, this));
    } else {
      this.stage.replaceChildren(drawPart(part, this));
    }
  }

  // Nobody scrolls a slide, so its picture takes the largest type in which every choice fits. Then none of them jumps.
  fit() {
    if (!this.root.isConnected) return;
    const { stage, text, picture } = this;
    const overflows = () => stage.scrollHeight > stage.clientHeight + 1 || stage.scrollWidth > stage.clientWidth + 1;
    const [shown, said] = [stage.firstChild, text.textContent];
    let scale = picture || this.root.clientWidth <= PHONE_PX ? 1 : LARGEST_FIT;
    for (const choice of picture ? [null] : this.current.choices) {
      if (choice) stage.replaceChildren(drawPart(choice.picture, this)), (text.textContent = choice.text);
      for (; scale > SMALLEST_FIT; scale = Math.round(scale * 100 - 4) / 100) {
        stage.style.fontSize = `${scale}em`;
        picture?.measure();
        if (!overflows()) break;
      }
    }
    if (!picture) stage.replaceChildren(shown), (text.textContent = said);
    this.nameSpans();
  }

  // A span's name is shown only where it has room.
  nameSpans() {
    for (const span of this.stage.querySelectorAll(".m-span")) {
      const name = span.firstChild;
      name.style.visibility = name.offsetWidth < span.dataset.room * span.parentElement.clientWidth ? "" : "hidden";
    }
  }

  // They are heard on the whole page, except while the user types. A page on its own has only turns to move along.
  hearKeys(signal) {
    const heard = event => {
      const { key, target } = event;
      const typing = target.closest?.("textarea, input:not([type=range]), [role=dialog], [role=listbox], [role=tablist]");
      // A slider with the focus keeps the arrows. It leaves the other keys, so a clicker works after a drag.
      const isTaken = target.type === "range" ? key.startsWith("Arrow") : key === " " && target.closest?.("button, a, summary");
      if (!(ALONG[key] || WITHIN[key]) || typing || isTaken || event.altKey || event.ctrlKey || event.metaKey) return;
      event.preventDefault();
      if (ALONG[key] && (this.data.slides.length > 1 || this.current.builds)) this.along(ALONG[key]);
      else this.within(ALONG[key] ?? WITHIN[key]);
    };
    addEventListener("keydown", heard, { signal, capture: true });
  }

  hearSwipes() {
    let start = null;
    this.root.addEventListener("touchstart", ({ touches, target }) => (start = touches.length === 1 && target.type !== "range" ? touches[0] : null), { passive: true });
    this.root.addEventListener("touchend", ({ changedTouches: [end] }) => {
      if (!start || visualViewport.scale > 1.05) return;
      const [across, down] = [end.clientX - start.clientX, end.clientY - start.clientY];
      if (Math.abs(across) > Math.max(SWIPE_PX, 2 * Math.abs(down))) this.along(-Math.sign(across));
    });
  }

  close() {
    this.stop();
    this.picture?.close();
    this.resizing.disconnect();
  }
}
