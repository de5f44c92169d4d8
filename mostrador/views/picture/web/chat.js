// The chat beside the bar: the messages that matter at this turn, and the line from which the model reads.

const OPENED_AT_ONCE = 20;

export class ChatView {
  constructor(data, say, opener) {
    Object.assign(this, { data, say, opener, opened: new Set() });
    this.broken = new Map(data.broken.map(answer => [answer.message, answer]));
    this.withFacts = data.messages.flatMap((message, number) => (message[3].length > 1 ? [number] : []));
    this.root = Object.assign(element("div", "m-chat"), { tabIndex: 0, role: "group" });
  }

  // `pointedAt` is a message to show although it would be passed over.
  draw(frame, product, isLastTurn, pointedAt = -1) {
    const { data, say } = this;
    let readFrom = frame.first;
    while (readFrom < frame.question && !frame.isKept(readFrom)) readFrom++;
    const [facts, brought] = this.firstSaid(frame);
    const broken = [...this.broken.keys()].filter(number => number >= frame.first && number < frame.end);
    const wanted = [...facts, ...broken.slice(0, 1), ...broken.slice(-1), ...this.opened, readFrom, frame.question, frame.answer, pointedAt];
    const shown = [...new Set(wanted)].filter(number => number >= frame.first && (number < frame.end || number === frame.answer));
    shown.sort((one, other) => one - other);

    const rows = [];
    let next = frame.first;
    const isCut = readFrom > frame.first;
    for (const number of shown) {
      if (number > next) rows.push(this.gap(next, number, number <= readFrom));
      if (number === readFrom && isCut) rows.push(element("p", "m-cut", say("reads_from")));
      if (number === (isCut ? readFrom : frame.question)) rows.push(...brought.map(message => this.bubble(message, frame)));
      rows.push(this.bubble(number, frame));
      next = Math.max(number + 1, next);
    }
    if (isLastTurn && product.reply) {
      const [name, text] = product.reply;
      rows.push(element("div", "m-bubble m-reply", element("small", "", say("written_reply", { product: name })), text));
    }
    this.root.ariaLabel = say("chat_of", { product: product.name });
    this.root.replaceChildren(...rows);
    this.mark(pointedAt);
  }

  // Where each fact was first said: the messages of this chat, and those of earlier ones from which memory brings one.
  firstSaid(frame) {
    const [here, before] = [new Map(), new Map()];
    for (const number of this.withFacts.filter(number => number < frame.end).reverse()) {
      for (const [fact] of this.data.messages[number][3].filter(Array.isArray)) (number < frame.first ? before : here).set(fact, number);
    }
    const brought = frame.pins.filter(([fact]) => before.has(fact) && !here.has(fact)).map(([fact]) => before.get(fact));
    return [[...here.values()], [...new Set(brought)]];
  }

  gap(from, to, leftOff) {
    const text = to - from === 1 ? this.say("one_more") : this.say(leftOff ? "more_off" : "more", { n: to - from });
    const button = element("button", "m-between", text);
    button.onclick = () => {
      for (let number = from; number < Math.min(to, from + OPENED_AT_ONCE); number++) this.opened.add(number);
      this.onchange();
    };
    return button;
  }

  bubble(number, frame) {
    const [, , isUser, said] = this.data.messages[number];
    const isBrought = number < frame.first; // Memory brings the fact, and not the rest of its message.
    const runs = isBrought ? said.filter(run => Array.isArray(run) && frame.pins.some(([fact]) => fact === run[0])) : said;
    const statuses = new Map(frame.pins.map(([fact, status]) => [fact, status]));
    const parts = runs.flatMap(run => (Array.isArray(run) ? [element("span", "m-pinned", pin(run[0], statuses.get(run[0]) ?? "gone"), "\u2060"), element("mark", "", run[1])] : [run]));
    const bubble = element("div", `m-bubble ${isBrought ? "m-brought" : isUser ? "m-said" : ""}`, element("div", "", ...parts));
    bubble.classList.toggle("m-dropped", !isBrought && number !== frame.answer && !frame.isKept(number));
    bubble.classList.toggle("m-asked", number === frame.question && !!isUser);
    bubble.classList.toggle("m-with-fact", runs.length > 1);
    bubble.firstChild.dir = "auto";
    if (isBrought) bubble.prepend(element("small", "", this.say("earlier_chat")));
    const broken = this.broken.get(number);
    if (broken) {
      bubble.firstChild.replaceChildren(...broken.runs.map(([text, offends]) => (offends ? element("mark", "", text) : text)));
      bubble.prepend(element("strong", "", `✕ ${this.say("breaks", broken)} `, ...broken.facts.map(fact => pin(fact, "verbatim"))));
      bubble.classList.add("m-broken");
    }
    return Object.assign(this.opener(bubble, { message: number }), { message: number });
  }

  mark(message) {
    for (const row of this.root.children) row.classList.toggle("m-marked", row.message === message);
  }
}
