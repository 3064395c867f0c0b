/**
 * A job's graph, drawn as a commit log is: a line of text for each entry, and lanes beside them for the edges. That
 * stays readable at any length. An entry is a source, step or sink, or one frame of a step that gives several.
 */
class Graph {
  static ROW = 28;

  constructor(nodes, choose) {
    this.entries = [];
    this.byFrame = new Map();
    this.#order(nodes);
    this.buttons = this.entries.map(entry => (entry.button = Graph.#button(entry, choose)));
    roving(this.buttons, 'ArrowUp', 'ArrowDown', button => button.click());
    this.edges = [];
    this.element = el('div.graph', {}, this.#lanes(), el('div.entries', {}, this.buttons));
  }

  select(chosen) {
    this.entries.forEach(entry => entry.button.setAttribute('aria-current', entry === chosen));
    tabStop(this.buttons, chosen.button);
    chosen.button.scrollIntoView({block: 'nearest'});
    this.edges.forEach(({from, to, line}) => line.classList.toggle('near', from === chosen || to === chosen));
  }

  /** Lights the way from the sources to `field` of `start`, or with no field puts the lights out. */
  trace(start, field) {
    const passed = new Map();
    const visit = (entry, column) => {
      const columns = passed.get(entry) ?? passed.set(entry, new Set()).get(entry);
      if (columns.has(column)) return;
      columns.add(column);
      if (entry.parent && column.from.length && !passed.has(entry.parent)) passed.set(entry.parent, new Set());
      for (const place of column.from) {
        const earlier = this.byFrame.get(place.frame);
        const found = earlier && Graph.fieldAt(earlier, place.path);
        if (found) visit(earlier, found);
      }
    };
    if (field) visit(start, field);
    this.element.classList.toggle('tracing', Boolean(field));
    this.edges.forEach(({from, to, line}) => line.classList.toggle('lit', passed.has(from) && passed.has(to)));
    for (const entry of this.entries) {
      const names = [...(passed.get(entry) ?? [])].map(column => spell(column.path)).join(', ');
      [entry.button, entry.dot].forEach(element => element.classList.toggle('lit', passed.has(entry)));
      entry.button.querySelector('.type').textContent = visible(names) || Graph.#type(entry);
    }
  }

  /** The field at `path`, or else the nearest one around it. */
  static fieldAt(entry, path) {
    return entry.frame.columns.findLast(column => column.path.every((name, depth) => name === path[depth]));
  }

  /** A source goes just above its first reader and a sink just below its frame, which keeps the lanes few. */
  #order(nodes) {
    const waiting = new Set(nodes);
    const addEntry = (node, frame, parent) => {
      const inputs = parent ? [parent] : node.inputs.map(name => this.byFrame.get(name)).filter(Boolean);
      const name = parent ? frame.name : node.name;
      const kind = parent ? 'frame' : node.kind.toLowerCase();
      const errors = parent ? null : node.errors;
      const entry = {node, frame, parent, name, kind, errors, inputs, readers: [], id: `${node.kind}:${name}`, row: this.entries.length};
      inputs.forEach(input => input.readers.push(entry));
      this.entries.push(entry);
      if (frame && node.kind !== 'SINK') {
        this.byFrame.set(frame.name, entry);
        nodes.filter(sink => sink.kind === 'SINK' && sink.inputs[0] === frame.name).forEach(addNode);
      }
      return entry;
    };
    const addNode = node => {
      if (!waiting.delete(node)) return;
      nodes.filter(source => source.kind === 'SOURCE' && source.frames.some(frame => node.inputs.includes(frame.name)))
        .forEach(addNode);
      const own = node.frames.find(frame => frame.name === node.name);
      const entry = addEntry(node, own);
      node.frames.filter(frame => frame !== own).forEach(frame => addEntry(node, frame, entry));
    };
    ['STEP', 'SOURCE'].forEach(kind => nodes.filter(node => node.kind === kind).forEach(addNode));
  }

  /** An entry keeps its lane down to its last reader. */
  #lanes() {
    const taken = [];
    for (const entry of this.entries) {
      const ended = entry.inputs.filter(input => input.readers.at(-1) === entry).map(input => input.lane);
      ended.forEach(lane => (taken[lane] = false));
      entry.lane = ended.length ? Math.min(...ended) : [...taken, false].indexOf(false);
      taken[entry.lane] = entry.readers.length > 0;
    }
    const gap = Math.min(16, 160 / taken.length);
    const x = entry => 12 + entry.lane * gap;
    const y = entry => (entry.row + 0.5) * Graph.ROW;
    for (const to of this.entries) {
      for (const from of to.inputs) {
        const bend = y(to) - Graph.ROW;
        const half = y(to) - Graph.ROW / 2;
        const d = `M${x(from)},${y(from)}V${bend}C${x(from)},${half} ${x(to)},${half} ${x(to)},${y(to)}`;
        this.edges.push({from, to, line: el('path', {d})});
      }
      to.dot = to.kind === 'source' || to.kind === 'sink'
        ? el(`rect.${to.kind}`, {x: x(to) - 5, y: y(to) - 5, width: 10, height: 10, rx: 2})
        : el(`circle.${to.kind}`, {cx: x(to), cy: y(to), r: to.parent ? 3 : 4.5});
    }
    const size = {width: 24 + (taken.length - 1) * gap, height: this.entries.length * Graph.ROW, 'aria-hidden': true};
    return el('svg', size, this.edges.map(edge => edge.line), this.entries.map(entry => entry.dot));
  }

  static #type({node, kind}) {
    if (kind === 'frame') return '';
    return kind === 'step' ? node.type : `${node.type} ${kind}`;
  }

  static #button(entry, choose) {
    const {node, frame, parent, errors} = entry;
    return el(parent ? 'button.entry.part' : 'button.entry', {click: () => choose(entry), 'data-id': entry.id},
      el('span.name', {title: entry.name}, visible(parent ? entry.name.slice(node.name.length) : entry.name)),
      el('span.type', {}, Graph.#type(entry)),
      errors?.count > 0 && el('span.errors', {}, count(errors.count, 'error')),
      frame && (frame.rows === null
        ? el('span.rows.none', {}, 'not counted')
        : el('span.rows', {}, number(frame.rows))));
  }
}

