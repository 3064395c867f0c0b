'use strict';

/** An element, as in el('td.null', {title: '…'}, 'text'). A string only ever becomes text, never markup. */
function el(selector, attributes, ...children) {
  const [tag, ...classes] = selector.split('.');
  const element = ['svg', 'path', 'circle', 'rect'].includes(tag)
    ? document.createElementNS('http://www.w3.org/2000/svg', tag)
    : document.createElement(tag);
  element.classList.add(...classes);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === 'function') {
      element.addEventListener(name, value);
    } else {
      element.setAttribute(name, value);
    }
  }
  element.append(...children.flat(2).filter(child => child instanceof Node || typeof child === 'string'));
  return element;
}

/** Makes one tab stop of the buttons, with the keys `back` and `forth` to move among them. */
function roving(buttons, back, forth, moved = () => {}) {
  buttons.forEach((button, place) => {
    button.tabIndex = place === 0 ? 0 : -1;
    button.addEventListener('focus', () => tabStop(buttons, button));
    button.addEventListener('keydown', event => {
      const next = buttons[{[back]: place - 1, [forth]: place + 1, Home: 0, End: buttons.length - 1}[event.key]];
      if (next && !event.altKey && !event.metaKey) {
        event.preventDefault();
        next.focus();
        moved(next);
      }
    });
  });
}

function tabStop(buttons, chosen) {
  buttons.forEach(button => (button.tabIndex = button === chosen ? 0 : -1));
}

const number = value => value.toLocaleString('en-US');

const count = (value, noun) => `${number(value)} ${noun}${value === 1 ? '' : 's'}`;

/** A column's path as a job file spells it. */
const spell = path => path.map(name => (/[.`]/.test(name) ? '`' + name.replaceAll('`', '``') + '`' : name)).join('.');

/** Text on one line, with a sign for each character that would be invisible or would reorder the others. */
const visible = text => text
  .replace(/[\0-\x1f]/g, control => (control === '\n' ? '↵' : String.fromCharCode(0x2400 + control.charCodeAt(0))))
  .replace(/[\u202a-\u202e\u2066-\u2069]/g, '\ufffd');

