// The desk's keys. A key presses the control that has it as data-key, and nothing here builds markup.
"use strict";
{
  const all = (selector) => [...document.querySelectorAll(selector)];
  const one = (selector) => document.querySelector(selector);

  const preview = one("#preview");
  preview?.close();
  preview?.showModal();
  // A browser heeds autofocus only when it next draws the page, and a key pressed sooner would be lost.
  if (!preview) one("[autofocus]")?.focus();
  one(".side [aria-current]")?.scrollIntoView({ block: "nearest" });
  for (const pane of all("#dialogue .pane")) {
    const moment = pane.querySelector(".moment") ?? pane.querySelector(".changed");
    if (moment) pane.scrollTop = moment.getBoundingClientRect().top - pane.getBoundingClientRect().top - 160;
  }

  const step = (items, by) => {
    const at = items.findIndex((item) => item.matches("[aria-current], :focus-within"));
    const next = items.at((at + by) % items.length);
    if (next?.href) next.click();
    else next?.focus();
  };
  const list = () => all(".side a, .phrase");
  const moves = { j: () => step(list(), 1), k: () => step(list(), -1), n: () => step(all(".members a"), 1) };

  addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing || preview?.open) return;
    if (event.target.matches("input:not([type]), select")) {
      if (event.key === "Escape") event.target.blur();
      return;
    }
    const controls = all("[data-key]").filter((control) =>
      control.dataset.key === event.key && (control.closest(".phrase")?.matches(":focus-within") ?? true));
    if (!Object.hasOwn(moves, event.key) && controls.length === 0) return;
    event.preventDefault();
    if (controls.length > 0) controls[0].click();
    else moves[event.key]();
  });

  for (const choice of all("[name=verdict][type=radio]")) {
    choice.addEventListener("click", () => choice.form.elements[choice.value === "points" ? "points" : "reason"].focus());
  }
  one("#only")?.addEventListener("click", () => {
    const boxes = all(".members input");
    const isOwn = (box) => box.nextElementSibling.matches("[aria-current]");
    const wasOnly = boxes.every((box) => box.checked === isOwn(box));
    for (const box of boxes) box.checked = wasOnly || isOwn(box);
  });

  const marks = all("[data-most]");
  const addUp = () => {
    const sum = (of) => Math.round(100 * marks.reduce((total, mark) => total + Number(of(mark)), 0)) / 100;
    const given = sum((mark) => (mark.value || mark.placeholder).replace(",", "."));
    one("#marks output").textContent = Number.isNaN(given) ? "" : `${given} of ${sum((mark) => mark.dataset.most)}`;
  };
  for (const mark of marks) mark.addEventListener("input", addUp);
  if (marks.length > 0) {
    addUp();
    marks[0].select();
  }
}
