// The chat in full, in a dialog, where the user points at a sentence. `views/pointing.py` makes each page of it.
const SEARCH_AFTER_MS = 250;
const MOST_EVENTS_REPEATED = 5;
const ARROWS = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 };

function make(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children.filter(Boolean));
  return made;
}

class Reader {
  constructor() {
    Object.assign(this, { events: [], closedAt: 0 });
    this.title = make("h2", { id: "m-reader-title" });
    this.closer = make("button", { onclick: () => this.dialog.close() });
    this.search = make("input", { type: "search", oninput: () => this.searchSoon() });
    this.hint = make("p");
    this.list = make("div", { className: "m-reader-list", onkeydown: event => this.hearKey(event) });
    this.actions = make("footer");
    const header = make("div", { className: "m-reader-top" }, this.title, this.closer);
    this.dialog = make("dialog", { className: "m-reader", role: "dialog" }, header, this.search, this.hint, this.list, this.actions);
    this.dialog.setAttribute("aria-labelledby", this.title.id);
    this.dialog.onclose = () => this.page && this.finish({ close: true });
    this.dialog.onpointerdown = ({ target }) => target === this.dialog && this.dialog.close(); // The backdrop.
  }

  // Streamlit merges quick messages into the last one, so each one repeats the events just before it.
  tell(event) {
    const at = Math.max(Date.now(), (this.events.at(-1)?.at ?? 0) + 1);
    this.send((this.events = [...this.events.slice(-MOST_EVENTS_REPEATED), { ...event, at }]));
    return at;
  }

  // It closes at once. A page that the server made before it heard of that must not open it again.
  finish(event) {
    clearTimeout(this.searching);
    this.closedAt = this.tell(event);
    this.close();
  }

  close() {
    this.page = this.drawn = null;
    this.dialog.close();
  }

  searchSoon() {
    clearTimeout(this.searching);
    this.searching = setTimeout(() => this.tell({ look: { query: this.search.value, first: null } }), SEARCH_AFTER_MS);
  }

  point(text) {
    this.finish(this.page.asks_what_changed ? { changed: this.page.fact, by: text } : { follow: text });
  }

  // For a move that ends the search.
  look(where) {
    this.search.value = "";
    this.tell({ look: { query: "", first: null, ...where } });
  }

  show(page, heardUpTo) {
    if (!page || heardUpTo < this.closedAt) return this.close();
    const [wasOpen, source] = [this.dialog.open, JSON.stringify(page)];
    if (wasOpen && source === this.drawn) return;
    Object.assign(this, { page, drawn: source, chosenFact: page.asks_what_changed ? "" : page.fact });
    const { words } = page;
    this.title.textContent = page.title;
    this.closer.textContent = words.close;
    this.hint.textContent = words.hint;
    Object.assign(this.search, { placeholder: words.search, ariaLabel: words.search }, wasOpen ? {} : { value: page.query });
    const turnTo = (name, first) => first !== null && make("button", { onclick: () => this.tell({ look: { first } }) }, words[name]);
    const messages = page.parts.length ? page.parts.map(part => this.message(part)) : [make("p", {}, page.empty)];
    this.list.replaceChildren(...[turnTo("earlier", page.earlier), ...messages, turnTo("later", page.later)].filter(Boolean));
    if (!wasOpen) this.dialog.showModal();

    const inView = (page.first === null && messages.find(each => each.number >= page.inView)) || messages[0];
    const first = inView.querySelector(page.fact && ".m-followed" || ".m-sentence") ?? inView.querySelector(".m-sentence");
    this.list.scrollTop = inView.offsetTop - this.list.offsetTop - 8;
    if (first) first.tabIndex = 0;
    // On a touch screen, a focused search would cover the chat with the keyboard.
    const startsBySearching = !wasOpen && page.message < 0 && !page.fact && matchMedia("(pointer: fine)").matches;
    if (startsBySearching) this.search.focus();
    else if (!wasOpen || document.activeElement !== this.search) first?.focus();
    this.drawActions();
  }

  message(part) {
    const { page } = this;
    const opener = page.query && !page.asks_what_changed && make("button", { onclick: () => this.look({ message: part.message, fact: "" }) }, page.words.whole);
    const sentences = part.sentences.flatMap(sentence => (page.query ? [this.sentence(sentence), " "] : [this.sentence(sentence)]));
    const text = make("p", { dir: "auto" }, ...sentences);
    return make("div", { className: `m-message ${part.isUser ? "m-mine" : ""}`, number: part.message }, make("small", {}, part.who, opener), text);
  }

  // It is no <button>, because the words in one cannot be selected.
  sentence({ text, fact, number, suggested }) {
    if (!/[\p{L}\p{N}]/u.test(text)) return text;
    const className = `m-sentence ${fact ? "m-followed" : suggested ? "m-suggested" : ""}`;
    const made = make("span", { className, role: "button", tabIndex: -1 }, text);
    if (fact) made.dataset.number = number;
    made.onclick = () => {
      if (this.selected()) return;
      if (!fact) return this.point(text.trim());
      this.chosenFact = fact;
      this.drawActions();
      this.actions.firstChild.focus();
    };
    return made;
  }

  hearKey(event) {
    if (!event.target.matches(".m-sentence")) return;
    const sentences = [...this.list.querySelectorAll(".m-sentence")];
    const next = sentences[sentences.indexOf(event.target) + ARROWS[event.key]];
    if (next) {
      [event.target.tabIndex, next.tabIndex] = [-1, 0];
      next.focus();
    } else if (event.key === "Enter" || event.key === " ") event.target.click();
    else return;
    event.preventDefault();
  }

  // The words that are selected, if they are in one message.
  selected() {
    const selection = getSelection();
    const [from, to] = [selection.anchorNode, selection.focusNode].map(node => node?.parentElement?.closest(".m-message > p"));
    return from && from === to ? selection.toString().trim() : "";
  }

  drawActions() {
    const { page, chosenFact: fact } = this;
    if (!page) return;
    const selected = this.selected();
    // A press would clear the selection before the click arrives.
    const action = (name, onclick) => make("button", { onclick, onpointerdown: event => event.preventDefault() }, page.words[name]);
    const actions = [];
    if (selected) actions.push(action(page.asks_what_changed ? "changed_by_selection" : "follow_selection", () => this.point(selected)));
    else if (page.asks_what_changed) actions.push(action("unchanged", () => this.finish({ changed: page.fact, by: "" })));
    else if (fact) actions.push(action("changed", () => this.look({ fact, asks_what_changed: true })), action("unfollow", () => this.finish({ unfollow: fact })));
    const source = JSON.stringify([selected, fact, page.asks_what_changed, page.fact, page.words.close]);
    if (source !== this.actionsDrawn) this.actions.replaceChildren(...actions);
    this.actionsDrawn = source;
  }
}

export default component(({ data, parentElement, signal, send }) => {
  const reader = pageState("reader", () => new Reader());
  reader.send = send;
  if (reader.dialog.parentElement !== parentElement) {
    reader.close();
    parentElement.append(reader.dialog);
  }
  reader.show(data.page, data.heardUpTo);
  addEventListener("mostrador-point", ({ detail }) => reader.tell({ open: detail }), { signal });
  document.addEventListener("selectionchange", () => reader.drawActions(), { signal });
  return () => (reader.events = []);
});
