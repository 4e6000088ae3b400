// VS Code's Markdown preview follows a link to a line, as a footnote is, only to the top of its
// file. So the line is noted at the click, for the page that the preview loads next.
{
  const KEY = 'bureau.followed';

  document.addEventListener(
    'click',
    ({ target }) => {
      const href = target.closest('a')?.dataset.href;
      const [, name, line] = /([^/]+)#L(\d+)$/.exec(href) ?? [];
      if (line) sessionStorage.setItem(KEY, JSON.stringify({ name, line: Number(line) }));
    },
    true,
  );

  window.addEventListener('load', () => {
    const followed = JSON.parse(sessionStorage.getItem(KEY));
    if (!followed) return;
    sessionStorage.removeItem(KEY);
    const { source } = JSON.parse(document.querySelector('[data-settings]').dataset.settings);
    if (!decodeURIComponent(source).endsWith(decodeURIComponent(followed.name))) return;
    // The preview counts lines from 0.
    [...document.querySelectorAll('.code-line')]
      .findLast(({ dataset }) => Number(dataset.line) < followed.line)
      ?.scrollIntoView();
  });
}
