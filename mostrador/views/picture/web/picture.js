// The moving picture: the headline, the chat, the bars and the slider, drawn from frames with no help from a server.
// It follows `bar.js` and `chat.js` in one script.

const SLOWEST_PACE_MS = 700;
const WHOLE_PLAY_MS = 14000;
const MOST_SLIDER_MARKS = 200;
const SETTLE_MS = 400;
const LONGEST_SLIDE_TURNS = 10; // Across more turns than this, few blocks are left to slide, and they jump.

export async function unpack(packed) {
  const bytes = Uint8Array.from(atob(packed), character => character.charCodeAt(0));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"))).json();
}

export class Picture {
  // `options` are those of `components/kit/picture.py`. `onsettle` is told each turn that the user stops at.
  constructor(data, options, turn, onsettle = () => {}) {
    Object.assign(this, { data, options, onsettle, turn, last: data.turns.length, timer: null, settling: null });
    this.products = [options.lead, ...options.rows].filter(Boolean).map(name => data.products[name]);
    this.followed = this.products[0]; // The product whose view of the chat is shown.
    this.bars = this.products.map((product, index) => new Bar(data, product, index === 0 && !!options.lead));
    this.lines = this.products.map(() => element("p", "m-line"));
    [this.finding, this.aside] = [this.part(options.minor ? "h2" : "h1", "m-headline"), element("p", "m-aside")];
    this.headline = this.part("div", "m-heading", this.finding, this.aside);
    this.main = this.part("div", "m-main");
    if (options.chat) this.buildChat();
    this.buildBars();
    if (this.last > 1) this.buildSlider();
    this.growing = [this.headline, ...this.lines, this.legend].filter(Boolean);
    this.resizing = new ResizeObserver(() => this.measure());
    this.resizing.observe(this.main);
  }

  // Each part carries the picture's classes and colors, because a page may place the parts apart.
  part(tag, className, ...children) {
    const made = element(tag, `m-picture ${className} ${this.options.large ? "m-large" : ""}`, ...children);
    made.style.setProperty("--gone", this.data.gone);
    for (const [name, [fill]] of Object.entries(this.data.colors)) made.style.setProperty(`--${name}`, fill);
    return made;
  }

  // All the parts in one element.
  whole() {
    const body = element("div", `m-body ${this.chat ? "m-with-chat" : ""}`, ...(this.chat ? [this.chatPart] : []), this.main);
    return this.part("div", "m-whole", ...(this.options.headline ? [this.headline] : []), body);
  }

  number(value) {
    return value.toLocaleString(this.data.locale, { useGrouping: this.data.locale === "en-US" || value >= 10000 });
  }

  say = (key, values) => this.filled(this.data.words[key], values);

  filled = (words, values) =>
    words.replace(/\{(\w+)\}/g, (_, name) => (typeof values[name] === "number" ? this.number(values[name]) : values[name]));

  // On a page with a reader, this makes an element open a message or a fact in it.
  opener = (target, detail) => {
    if (!this.options.pointing) return target;
    const open = () => {
      this.settle();
      dispatchEvent(new CustomEvent("mostrador-point", { detail }));
    };
    const onkeydown = event => ["Enter", " "].includes(event.key) && (event.preventDefault(), open());
    return Object.assign(target, { role: "button", tabIndex: 0, title: this.say("open_message"), onclick: open, onkeydown });
  };

  buildChat() {
    this.chat = new ChatView(this.data, this.say, this.opener);
    this.chat.onchange = () => this.drawChat();
    this.chatPart = this.part("div", "m-chat-part", this.chat.root);
    this.chat.root.onpointerover = event => this.point(event.target.closest(".m-bubble")?.message ?? -1);
    this.chat.root.onpointerleave = () => this.point(-1);
  }

  buildBars() {
    this.bars.forEach((bar, index) => {
      if (bar.lead) {
        this.title = element("h2");
        this.above = element("div", "m-above", element("span"), element("span", "m-edge-name", this.say("window")));
        this.legend = element("div", "m-key");
        this.main.append(element("section", "m-lead", this.title, element("p", "m-explainer", this.say("explainer")), this.above, bar.root, this.legend));
        if (this.options.rows.length) this.main.append(element("h2", "m-products", this.say("products")));
      } else {
        this.main.append(element("section", "m-product", this.lines[index], bar.root));
      }
      bar.root.parentElement.onpointerover = event => this.point(event.target.block?.from ?? -1, bar.product);
      bar.root.parentElement.onpointerleave = event => event.pointerType === "mouse" && this.point(-1, this.products[0]);
    });
    if (!this.options.lead && this.bars.length) this.main.append((this.legend = element("div", "m-key")));
  }

  buildSlider() {
    this.range = Object.assign(element("input"), { type: "range", min: 1, max: this.last, ariaLabel: this.say("turn") });
    this.range.oninput = () => this.go(this.range.valueAsNumber);
    this.playButton = element("button", "m-play", this.say("play"));
    this.playButton.onclick = () => (this.timer ? this.go(this.turn) : this.play());
    this.position = element("strong", "m-position");
    const track = element("div", "m-track", this.range);
    // What really went wrong comes before what a simulation loses.
    const { broken, firstLoss } = this.data;
    const steps = broken.length ? broken.slice(0, MOST_SLIDER_MARKS).map(({ step }) => step) : [firstLoss].filter(Boolean);
    this.pausesAt = steps[0];
    steps.forEach((step, index) => {
      const name = index ? "" : element("span", "", this.say(broken.length ? "first_break" : "first_loss"));
      track.appendChild(element("span", "m-loss", name)).style.setProperty("--share", (step - 1) / (this.last - 1));
    });
    this.main.append(element("div", "m-slider", this.playButton, track, this.position));
  }

  measure() {
    const [width, em] = [this.main.clientWidth, parseFloat(getComputedStyle(this.main).fontSize)];
    if (width && (width !== this.width || em !== this.em)) {
      Object.assign(this, { width, em });
      for (const bar of this.bars) bar.height = bar.root.clientHeight;
      for (const text of this.growing) text.style.minHeight = "";
      this.draw();
    }
  }

  // Move to a turn as the user asked, and report it once they stop there.
  go(turn) {
    this.stop();
    this.show(turn);
    this.settling = setTimeout(() => this.settle(), SETTLE_MS);
  }

  // If it is moving, stop here and report that now.
  settle() {
    if (!this.timer && !this.settling) return;
    const wasPlaying = this.timer;
    this.stop();
    if (wasPlaying) this.draw();
    this.onsettle(this.turn);
  }

  show(turn) {
    this.main.classList.toggle("m-jump", Math.abs(turn - this.turn) > LONGEST_SLIDE_TURNS);
    this.turn = Math.min(Math.max(turn, 1), this.last);
    this.draw();
  }

  // The turn follows the clock, so that a long chat skips turns and still ends in time. It pauses at the first mark.
  play() {
    this.stop();
    const from = this.turn < this.last ? this.turn : 1;
    const until = this.pausesAt > from ? this.pausesAt : this.last;
    const [began, pace] = [performance.now(), Math.min(SLOWEST_PACE_MS, WHOLE_PLAY_MS / this.last)];
    this.timer = setInterval(() => {
      const turn = Math.min(from + Math.floor((performance.now() - began) / pace), until);
      if (turn === until) this.go(turn);
      else if (turn !== this.turn) this.show(turn);
    }, 50);
    this.show(from);
  }

  stop() {
    clearInterval(this.timer);
    clearTimeout(this.settling);
    this.timer = this.settling = null;
  }

  // `steps` maps keys to turns. They are heard on the whole page, except while the user types.
  hearKeys(steps, signal) {
    const heard = event => {
      const typing = event.target.closest?.("textarea, input:not([type=range]), [role=dialog], [role=listbox]");
      if (!steps[event.key] || typing || event.altKey || event.ctrlKey || event.metaKey) return;
      event.preventDefault();
      this.go(this.turn + steps[event.key]);
    };
    addEventListener("keydown", heard, { signal, capture: true });
  }

  // Pointing at a message marks it in the chat and in every bar. Pointing at a bar shows the chat as that product sends it.
  point(message, product) {
    for (const bar of this.bars) bar.mark(message);
    if (product) this.followed = product;
    if (product) this.drawChat(message);
    else this.chat?.mark(message);
  }

  drawChat(pointedAt) {
    const frame = this.frames?.[this.products.indexOf(this.followed)];
    if (frame) this.chat?.draw(frame, this.followed, this.turn === this.last, pointedAt);
  }

  draw() {
    const { data, turn } = this;
    if (this.range) {
      const place = { step: turn, last: this.last, turn: data.turns[turn - 1] };
      Object.assign(this.range, { value: turn, ariaValueText: this.say("step_of", place) });
      this.position.textContent = this.range.ariaValueText;
      this.playButton.textContent = this.say(this.timer ? "pause" : "play");
    }
    if (!this.bars.length) return;
    this.frames = this.products.map(product => frameAt(data, product, turn));
    this.bars.forEach((bar, index) => {
      const { window } = bar.product; // Bars of one window share a scale.
      const used = Math.max(...this.frames.map((frame, other) => (this.products[other].window === window ? frame.total : 0)));
      bar.draw(this.frames[index], data.zoom ? used : Math.max(used, window), this.width ?? 700, this.em ?? 15);
      this.drawLine(index);
    });
    [this.finding.textContent, this.aside.textContent] = this.frames[0].headline;
    if (this.options.lead) this.drawLead(this.frames[0], this.bars[0]);
    this.drawLegend(this.options.lead ? this.frames.slice(0, 1) : this.frames);
    this.drawChat();
    // A text never gives its lines back, or the slider would move up and down under the pointer.
    const heights = this.growing.map(text => text.offsetHeight);
    this.growing.forEach((text, index) => (text.style.minHeight = `${heights[index]}px`));
  }

  drawLine(index) {
    const [number, status, label, verdict, text] = this.frames[index].line;
    const name = Object.assign(element("strong", "", this.products[index].name), { title: this.products[index].habit });
    const fact = number ? [pin(number, status), this.opener(element("bdi", "m-fact", label), { fact: number }), " "] : [];
    const windows = new Set(this.products.map(product => product.window));
    const size = windows.size > 1 ? element("span", "m-size", ` ${this.say("window_of", this.products[index])}`) : "";
    this.lines[index].replaceChildren(name, size, " ", ...fact, element("strong", `m-verdict-word m-${status}`, verdict), " ", element("span", "", text));
  }

  drawLead(frame, bar) {
    const { product } = bar;
    this.title.textContent = this.filled(product.title, { product: product.name, used: frame.total, window: product.window });
    this.above.firstChild.textContent = frame.leftOff ? this.say("left_off", { n: frame.leftOff }) : "";
    this.above.firstChild.style.minWidth = `${bar.windowStart}%`;
    this.above.lastChild.hidden = this.data.zoom && frame.total < product.window;
    this.above.lastChild.style.marginRight = `${Math.min(Math.max(1 - product.window / frame.total, 0), 0.6) * (100 - bar.windowStart)}%`;
  }

  // For one bar, the legend has each layer's tokens. A summary is a part of history.
  drawLegend(frames) {
    const { data } = this;
    const most = tokensOf => Math.max(...frames.map(tokensOf));
    const entries = data.layers.map((layer, index) => [layer, most(frame => frame.layers[index])]);
    entries.splice(2, 0, ["summary", most(frame => frame.summary)]);
    entries.push(["cached", most(frame => frame.cached)]);
    const drawn = entries.filter(([, tokens]) => tokens).map(([name, tokens]) => {
      const swatch = element("i");
      swatch.style.background = data.colors[name][0];
      const text = frames.length === 1 ? `${data.names[name]} ${this.number(tokens)}` : data.names[name];
      return Object.assign(element("span", "", swatch, text), { title: data.meanings[name] });
    });
    this.legend.replaceChildren(...drawn);
  }

  close() {
    this.stop();
    this.resizing.disconnect();
  }
}
