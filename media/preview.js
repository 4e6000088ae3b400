// VS Code's Markdown preview follows a link to a heading, but not one to a line, as footnotes are.
window.addEventListener('load', () => {
  const { fragment } = JSON.parse(document.querySelector('[data-settings]').dataset.settings);
  const line = /^L(\d+)/.exec(fragment)?.[1];
  if (!line) return;
  // The preview counts lines from 0.
  [...document.querySelectorAll('.code-line')]
    .findLast(({ dataset }) => Number(dataset.line) < Number(line))
    ?.scrollIntoView();
});
