// @ts-check
// The marking screen's changes on their way to the server. Each stays in the browser's storage until the server has it,
// so neither a reload nor a lost network loses one.
"use strict";

/** @typedef {Record<string, string>} Step */

/**
 * A platform's frame may be refused storage. What is kept then lasts as long as the page.
 * @param {() => Storage} wanted
 * @returns {Pick<Storage, "getItem" | "setItem" | "removeItem">}
 */
const storageOrStandIn = (wanted) => {
  try {
    return wanted();
  } catch {
    const items = Object.create({
      getItem: (/** @type {string} */ name) => items[name] ?? null,
      setItem: (/** @type {string} */ name, /** @type {string} */ value) => (items[name] = value),
      removeItem: (/** @type {string} */ name) => delete items[name],
    });
    return items;
  }
};

class Outbox {
  /**
   * @param {string} name Under which it is stored. A name that starts "judge draft " goes at sign-out.
   * @param {(step: Step) => Promise<Response>} send
   * @param {(step: Step, answer: {scores: Record<string, string>}) => void} onSaved
   * @param {() => void} onChange
   */
  constructor(name, send, onSaved, onChange) {
    this.prefix = `${name} `;
    this.send = send;
    this.onSaved = onSaved;
    this.onChange = onChange;
    this.storage = storageOrStandIn(() => (document.body.hasAttribute("data-shared") ? sessionStorage : localStorage));
    this.isOffline = false;
    this.made = 0;
    /** @type {Promise<void> | null} */
    this.sending = null;
  }

  /**
   * The earliest first. One that the server has refused has an `error`.
   * @returns {[string, Step][]}
   */
  entries() {
    const names = Object.keys(this.storage).filter((name) => name.startsWith(this.prefix));
    return names.sort().map((name) => [name, JSON.parse(this.storage.getItem(name) ?? "{}")]);
  }

  /** @param {Step} step */
  add(step) {
    this.storage.setItem(`${this.prefix}${Date.now()} ${String(this.made++).padStart(7, "0")} ${Math.random()}`, JSON.stringify(step));
    this.flush();
  }

  /** @param {string} name */
  remove(name) {
    this.storage.removeItem(name);
    this.onChange();
  }

  /** Ends when every step has been saved or refused. */
  flush() {
    this.sending ??= this.sendAll();
    this.onChange();
    return this.sending;
  }

  async sendAll() {
    await null; // So that `sending` is set before it can be cleared.
    for (let next; (next = this.entries().find(([, step]) => !step.error)); this.onChange()) {
      const [name, step] = next;
      const response = await this.send(step).catch(() => null);
      const answer = await response?.json().catch(() => null);
      this.isOffline = !response || !answer || response.status >= 500 || response.status === 429;
      if (!response || this.isOffline) {
        this.onChange();
        await new Promise((resume) => setTimeout(resume, 1000));
      } else if (response.ok) {
        this.storage.removeItem(name);
        this.onSaved(step, answer);
      } else {
        this.storage.setItem(name, JSON.stringify({...step, error: answer.error, status: String(response.status)}));
      }
    }
    this.sending = null;
  }
}
