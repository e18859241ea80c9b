// The icons of the buttons.

/** @type {Record<string, string>} SVG path data, in a square of 24 units. */
const ICONS = {
  play: 'M7 4.5v15l12-7.5z',
  pause: 'M7 5h2v14H7zM15 5h2v14h-2z',
  back: 'M15 6l-6 6 6 6',
  forward: 'M9 6l6 6-6 6',
  cost: 'M4 4h16v16H4zM4 12l8-8M4 20L20 4M12 20l8-8',
  replay: 'M4 4v5h5M4.6 9A8 8 0 1 1 4 13',
  plus: 'M12 5v14M5 12h14',
  minus: 'M5 12h14',
  fit: 'M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5',
  link: 'M9 15l6-6M11 6l1-1a4.9 4.9 0 0 1 7 7l-1 1M13 18l-1 1a4.9 4.9 0 0 1-7-7l1-1',
  theme: 'M12 3a9 9 0 0 0 0 18 9 9 0 0 0 0-18v18M15 4.5v15M18 6v12',
  keyboard: 'M3 6h18v12H3zM7 10h.01M12 10h.01M17 10h.01M8 14h8',
  download: 'M12 4v11M7 11l5 5 5-5M5 20h14',
  copy: 'M9 9h11v11H9zM5 15H4V4h11v1',
  record: 'M3 7h12v10H3zM15 11l6-3v8l-6-3',
  move: 'M12 3v18M3 12h18M9 6l3-3 3 3M9 18l3 3 3-3M6 9l-3 3 3 3M18 9l3 3-3 3',
  paint: 'M4 20l1-5L16 4l4 4L9 19zM13 7l4 4',
  erase: 'M20 20H8l-5-5L14 4l7 7-9 9M8 10l7 7',
  dice: 'M4 4h16v16H4zM8.5 8.5h.01M15.5 8.5h.01M12 12h.01M8.5 15.5h.01M15.5 15.5h.01',
  upload: 'M12 15V4M7 8l5-5 5 5M5 20h14',
  fork: 'M6 21V3M6 16c0-6 12-2 12-9V3M3 6l3-3 3 3M15 6l3-3 3 3',
  delete: 'M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13M10 11v5M14 11v5',
  close: 'M6 6l12 12M18 6L6 18',
};

const SVG = 'http://www.w3.org/2000/svg';

/**
 * Puts an icon at the start of a control, in place of any that it has.
 * @param {Element} control
 * @param {string} name
 */
export function setIcon(control, name) {
  const path = document.createElementNS(SVG, 'path');
  path.setAttribute('d', ICONS[name]);
  const icon = document.createElementNS(SVG, 'svg');
  icon.setAttribute('viewBox', '0 0 24 24');
  icon.setAttribute('aria-hidden', 'true');
  icon.classList.add('icon');
  icon.append(path);
  if (control.firstChild?.isEqualNode(icon)) return;
  control.querySelector('.icon')?.remove();
  control.prepend(icon);
}
