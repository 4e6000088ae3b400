import { markdownOf, parseHtml, type HtmlDocument, type HtmlNode } from '../readers/html';

const HIDING = new RegExp(
  '(?:^|;)(?:' +
    [
      'display:none',
      'visibility:(?:hidden|collapse)',
      'opacity:0(?:\\.0\\d*)?',
      'font-size:(?:0[a-z%]*|(?:0?\\.\\d+|1)p[xt])',
      'color:(?:transparent|rgba\\([\\d,]+,0\\))',
      '(?:left|top|text-indent|margin-left):-\\d{4,}[a-z]+',
      'clip:rect\\((?:[01](?:px)?,?){4}\\)',
    ].join('|') +
    ')(?=;|$)',
);
const SAME_COLOURS = /^(?=(?:.*;)?color:([^;]+)(?:;|$))(?:.*;)?background(?:-color)?:\1(?:;|$)/;
/** Each rule costs a pass over the page. */
const MAX_RULES = 200;
const MAX_ELEMENTS = 60_000;

/** A page's article as Markdown, and the texts that its reader would not see. */
export async function articleOf(html: string): Promise<{ text: string; hidden: string[] }> {
  const document = await parseHtml(html);
  const hidden = commentsIn(html);
  for (const node of hiddenIn(document)) {
    hidden.push(node.textContent.replace(/\s+/g, ' ').trim());
    node.remove();
  }

  // Readability takes the page apart as it works.
  const whole = markdownOf(document.body);
  if (document.querySelectorAll('*').length > MAX_ELEMENTS) return { text: whole, hidden };
  const { Readability } = await import('@mozilla/readability');
  const serializer = (node: unknown): HtmlNode => node as HtmlNode;
  const article = new Readability(document, { serializer }).parse();
  const body = article?.content ? markdownOf(article.content) : whole;
  const title = article?.title?.replace(/\s+/g, ' ').trim();
  return { text: title && body ? `# ${title}\n\n${body}` : body, hidden };
}

function commentsIn(html: string): string[] {
  // Only their words matter, and a long comment is no news.
  const comments = html.split('<!--').slice(1);
  return comments.flatMap((rest) => rest.split('-->', 1)[0]!.split(/\s+/));
}

function hiddenIn(document: HtmlDocument): HtmlNode[] {
  const inline = document
    .querySelectorAll('[style]')
    .filter((node) => hides(node.getAttribute('style') ?? ''));
  const selectors = document
    .querySelectorAll('style')
    .filter((sheet) => !sheet.getAttribute('media')?.includes('print'))
    .flatMap((sheet) => hidingSelectors(sheet.textContent))
    .slice(0, MAX_RULES);
  const ruled = ['[hidden]', ...selectors].flatMap((selector) => select(document, selector));
  // Many pages hide themselves whole until their scripts have run.
  return [...new Set([...inline, ...ruled])].filter(
    ({ localName = '' }) => !/^(html|body|main)$/.test(localName),
  );
}

/** Rules inside `@media` and its kin are passed over, since they hold only for some readers. */
function hidingSelectors(sheet: string): string[] {
  const selectors: string[] = [];
  const open: string[] = [];
  for (const [, text = '', brace] of sheet
    .replace(/\/\*.*?(\*\/|$)/gs, '')
    .matchAll(/([^{}]*)([{}]|$)/g)) {
    if (brace === '{') open.push(text.split(';').at(-1)!.trim());
    else {
      const selector = open.pop();
      if (selector && open.length === 0 && hides(text)) selectors.push(selector);
    }
  }
  return selectors;
}

function hides(declarations: string): boolean {
  const style = declarations.toLowerCase().replace(/\s+|!important/g, '');
  return HIDING.test(style) || SAME_COLOURS.test(style.slice(0, 1000));
}

function select(document: HtmlDocument, selector: string): HtmlNode[] {
  try {
    return [...document.querySelectorAll(selector)];
  } catch {
    // A pseudo-element, such as `::before`, holds none of the page's text.
    return [];
  }
}
