const byId = id => document.getElementById(id);
const data = JSON.parse(byId('data').textContent);
const failed = data.problems.some(problem => problem.isError);
let details = null;

/** The address holds the job and the entry, so that a reload after the next run stays in place. */
function showJob(job, entryId) {
  jobButtons.forEach((button, place) => button.setAttribute('aria-current', data.jobs[place] === job));
  document.title = `${job.name} · Run report`;
  details = null;
  if (!job.report) {
    byId('overview').replaceChildren(el('div.job', {}, el('h2', {}, visible(job.name)),
      el('p', {}, 'This job failed, so there are no rows to show.')));
    byId('details').replaceChildren();
    return;
  }
  const choose = (entry, field, moveFocus) => {
    graph.select(entry);
    details = new Details(graph, entry, choose);
    byId('details').replaceChildren(details.element);
    byId('details').scrollTop = 0;
    if (field) details.pick(field);
    if (moveFocus) details.element.querySelector('h2').focus();
    history.replaceState(null, '', '#' + new URLSearchParams({job: job.name, at: entry.id}));
  };
  const {nodes, description} = job.report;
  const graph = new Graph(nodes, choose);
  const sizes = ['source', 'step', 'sink'].map(kind => count(nodes.filter(node => node.kind === kind.toUpperCase()).length, kind));
  const errors = nodes.reduce((sum, node) => sum + (node.errors?.count ?? 0), 0);
  byId('overview').replaceChildren(
    el('div.job', {},
      el('h2', {}, visible(job.name)),
      description !== '' && el('p.description', {}, description),
      el('p.note', {}, `${sizes.join(' · ')} · `, el(errors ? 'span.bad' : 'span', {}, count(errors, 'error record')))),
    el('div.graph-scroll', {}, graph.element),
    el('p.keys', {}, el('kbd', {}, '↑'), el('kbd', {}, '↓'), ' move · ', el('kbd', {}, 'Tab'), ' to the details · ',
      el('kbd', {}, 'Enter'), ' traces a column · ', el('kbd', {}, 'Esc'), ' clears'));
  choose(graph.entries.find(entry => entry.id === entryId)
    ?? graph.entries.find(entry => entry.node.kind === 'SINK')
    ?? graph.entries[0]);
}

const jobButtons = data.jobs.map(job => el(job.report ? 'button' : 'button.bad', {click: () => showJob(job)},
  visible(job.name), !job.report && ' (failed)'));
byId('jobs').append(...jobButtons);
byId('written').textContent = `Run on samples, ${new Date(data.written).toLocaleString([], {dateStyle: 'medium', timeStyle: 'medium'})}`;

if (data.problems.length) {
  byId('problems').append(el(failed ? 'details.failed' : 'details', failed ? {open: ''} : {},
    el('summary', {}, failed ? `The run failed: ${count(data.problems.length, 'problem')}` : count(data.problems.length, 'warning')),
    el('ul', {}, data.problems.map(problem => el('li', {}, problem.isError ? '' : 'Warning: ', problem.text)))));
}

document.addEventListener('keydown', event => event.key === 'Escape' && details?.pick(null));

const wanted = new URLSearchParams(location.hash.slice(1));
const first = data.jobs.find(job => job.name === wanted.get('job')) ?? data.jobs.find(job => job.report) ?? data.jobs[0];
if (first) showJob(first, wanted.get('at'));
