/** All that is known of one entry of the graph. */
class Details {
  static MOST_SOURCES = 200;

  constructor(graph, entry, choose) {
    Object.assign(this, {graph, entry, choose, pickers: []});
    const {node, frame, parent, kind, errors} = entry;
    this.lineage = el('div.lineage', {role: 'status', id: 'lineage'});
    this.element = el('div', {},
      el('h2', {tabindex: -1}, visible(entry.name)),
      el('p.about', {},
        el(`span.kind.${kind}`, {}, kind),
        el('span', {}, node.type),
        el('span.place', {}, `${node.position.file}:${node.position.line}`)),
      el('dl.figures', {},
        frame && Details.#figure('Rows', frame.rows === null ? 'not counted' : number(frame.rows), this.#change()),
        frame && Details.#figure('Columns', number(frame.columnCount)),
        errors && Details.#figure('Error records', el(errors.count ? 'span.bad' : 'span', {}, number(errors.count))),
        this.#neighbours(parent ? 'Frame of' : 'Reads', entry.inputs),
        this.#neighbours(frame ? 'Read by' : 'Gives', entry.readers)),
      frame && [
        this.lineage,
        el('h3', {}, 'First rows'),
        this.#rows(frame.firstRows, frame.rows, frame),
      ],
      errors?.count > 0 && [el('h3', {}, 'First error records'), this.#rows(errors.firstRecords, errors.count)],
      frame && [el('h3', {}, 'Schema'), this.#schema(frame)]);
    this.pick(null);
  }

  /** Shows where `field` comes from, or with null shows nothing. */
  pick(field) {
    this.picked = field;
    this.pickers.forEach(picker => picker.button.setAttribute('aria-pressed', picker.field === field));
    this.graph.trace(this.entry, field);
    this.lineage.classList.toggle('open', Boolean(field));
    this.lineage.replaceChildren(field
      ? this.#origins(field)
      : 'Choose a column to see the source columns that it comes from.');
  }

  #origins({path, sources, gaps}) {
    const shown = sources.slice(0, Details.MOST_SOURCES);
    const none = gaps.length ? 'cannot be traced to a source.' : 'reads no source column: it is a constant, or counts or numbers rows.';
    return el('div', {},
      el('code', {}, visible(spell(path))),
      ` ${sources.length ? 'comes from' : none} `,
      shown.map(place => {
        const source = this.graph.byFrame.get(place.frame);
        return [el('button.chip', {click: () => this.choose(source, Graph.fieldAt(source, place.path), true)},
          Details.#placeName(place)), ' '];
      }),
      shown.length < sources.length && `and ${number(sources.length - shown.length)} more.`,
      gaps.slice(0, 3).map(gap => el('p.gap', {}, visible(gap))));
  }

  #picker(field, label) {
    const button = el('button.column', {click: () => this.pick(this.picked === field ? null : field), title: label},
      visible(label));
    this.pickers.push({field, button});
    return button;
  }

  /** A table of first rows. With their `frame`, its headings are buttons. */
  #rows({columns, rows, note}, total, frame) {
    const fields = frame ? Details.#topLevel(frame) : [];
    const isNumber = fields.map(field => /^(\w*int|float|double|decimal\(.*)$/.test(field?.type));
    const headings = columns.map((name, place) => (fields[place] ? this.#picker(fields[place], name) : visible(name)));
    roving(headings.filter(heading => heading instanceof Node), 'ArrowLeft', 'ArrowRight');
    const cell = (value, place) => {
      const kind = isNumber[place] ? 'td.number' : 'td';
      if (value === null || value === '') return el(`${kind}.none`, {}, value === null ? 'null' : 'empty');
      return el(kind, {title: value}, visible(value));
    };
    const notes = [
      total === 0 && 'There are no rows.',
      rows.length > 0 && total > rows.length && `${rows.length} of ${number(total)} shown.`,
      frame?.columnCount > columns.length && `The first ${columns.length} of ${number(frame.columnCount)} columns.`,
      note,
    ].filter(Boolean);
    return el('div', {},
      rows.length > 0 && el('div.scroll', {tabindex: 0, role: 'group', 'aria-label': frame ? 'First rows' : 'First error records'},
        el(frame ? 'table.first-rows' : 'table.error-records', {},
          el('thead', {}, el('tr', {}, headings.map((heading, place) =>
            el(isNumber[place] ? 'th.number' : 'th', {scope: 'col'}, heading)))),
          el('tbody', {}, rows.map(row => el('tr', {}, row.map(cell)))))),
      notes.length > 0 && el('p.note', {}, notes.join(' ')));
  }

  #schema(frame) {
    const buttons = frame.columns.map(field => this.#picker(field, spell(field.path)));
    roving(buttons, 'ArrowUp', 'ArrowDown');
    const listed = Details.#topLevel(frame).length;
    const isSource = this.entry.node.kind === 'SOURCE';
    const origin = ({sources, gaps}) => [
      ...sources.slice(0, 5).map(Details.#placeName),
      sources.length > 5 && `${number(sources.length - 5)} more`,
      gaps.length > 0 && (sources.length ? 'more that cannot be told' : 'cannot be told'),
    ].filter(Boolean).join(', ');
    return el('div', {},
      el('div.scroll', {}, el('table.schema', {},
        el('thead', {}, el('tr', {}, ['Column', 'Type', !isSource && 'Comes from'].filter(Boolean)
          .map(heading => el('th', {scope: 'col'}, heading)))),
        el('tbody', {}, frame.columns.map((field, place) => el(field.path.length > 1 ? 'tr.nested' : 'tr', {},
          el('th', {scope: 'row'}, buttons[place]),
          el('td', {title: field.type}, visible(field.type)),
          !isSource && el(origin(field) ? 'td' : 'td.none', {}, origin(field) || 'no source column')))))),
      listed < frame.columnCount && el('p.note', {}, `The first ${number(listed)} of ${number(frame.columnCount)} columns.`));
  }

  /** How many rows were gained or lost, where there is just one input to compare with. */
  #change() {
    const {frame, inputs, parent} = this.entry;
    const before = !parent && inputs.length === 1 ? inputs[0].frame.rows : null;
    if (before === null || frame.rows === null || before === frame.rows) return null;
    return el('small', {}, `${frame.rows > before ? '+' : '−'}${number(Math.abs(frame.rows - before))}`);
  }

  #neighbours(label, entries) {
    return entries.length > 0 && el('div.neighbours', {}, el('dt', {}, label), el('dd', {}, entries.map(entry =>
      [el('button.chip', {click: () => this.choose(entry, null, true)}, visible(entry.name)), ' '])));
  }

  static #figure(label, ...value) {
    return el('div.figure', {}, el('dt', {}, label), el('dd', {}, value));
  }

  static #topLevel(frame) {
    return frame.columns.filter(field => field.path.length === 1);
  }

  static #placeName({frame, path}) {
    return visible(`${frame}.${spell(path)}`);
  }
}

