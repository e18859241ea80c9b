const STORAGE_KEY = 'paddock.theme';
const systemDark = matchMedia('(prefers-color-scheme: dark)');
const root = document.documentElement;

export function restoreTheme() {
  try {
    const stored = localStorage.getItem(STORAGE_KEY);
    if (stored) root.dataset.theme = stored;
  } catch {
    // Storage is blocked: follow the system.
  }
}

export function toggleTheme() {
  const dark = root.dataset.theme ? root.dataset.theme === 'dark' : systemDark.matches;
  root.dataset.theme = dark ? 'light' : 'dark';
  try {
    localStorage.setItem(STORAGE_KEY, root.dataset.theme);
  } catch {
    // Storage is blocked: the choice lasts for this page.
  }
}

/** @param {() => void} listener */
export function onThemeChange(listener) {
  systemDark.addEventListener('change', listener);
  new MutationObserver(listener).observe(root, { attributeFilter: ['data-theme'] });
}
