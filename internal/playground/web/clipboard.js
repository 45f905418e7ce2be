// Copies text, or shows it where the browser does not allow that.
import { find } from './dom.js';
import { toast } from './toast.js';

/**
 * @param {string} text
 * @param {string} confirmation
 */
export async function copy(text, confirmation) {
  try {
    await navigator.clipboard.writeText(text);
    toast(confirmation);
  } catch {
    const area = find('copy-text', HTMLTextAreaElement);
    area.value = text;
    find('copy-dialog', HTMLDialogElement).showModal();
    area.focus();
    area.select();
  }
}
