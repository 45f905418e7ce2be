// Switches between light and dark. Until it is used, the page follows the system.
import { find } from './dom.js';

const key = 'orderchk-theme';

export function offerThemes() {
  const toggle = find('theme');
  const root = document.documentElement;
  const system = matchMedia('(prefers-color-scheme: dark)');
  const isDark = () => (root.style.colorScheme ? root.style.colorScheme === 'dark' : system.matches);
  const label = () => toggle.setAttribute('aria-pressed', String(isDark()));
  withStorage((storage) => root.style.setProperty('color-scheme', storage.getItem(key)));
  label();
  system.addEventListener('change', label);
  toggle.addEventListener('click', () => {
    root.style.colorScheme = isDark() ? 'light' : 'dark';
    withStorage((storage) => storage.setItem(key, root.style.colorScheme));
    label();
  });
}

/** @param {(storage: Storage) => void} use */
function withStorage(use) {
  try {
    use(localStorage);
  } catch {
    // Where storage is forbidden, the choice lasts until the page closes.
  }
}
