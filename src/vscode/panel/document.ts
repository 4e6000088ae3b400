import { randomUUID } from 'node:crypto';

// The toolkit adds an empty <style> and fills it from script. This is the hash of no text.
const EMPTY_STYLE = "'sha256-47DEQpj8HBSa+/TImW+5JCeuQeRkm5NMpJWZG3hSuFU='";

export type Page = 'ticket' | 'statistics';

interface Surroundings {
  /** The address of the folder that holds the webview's script and style sheet. */
  assets: string;
  cspSource: string;
  /** The editor's display language, and Bureau's translation into it, if there is one. */
  language: string;
  bundle: Record<string, string> | undefined;
}

/** The webview's document. Only Bureau's own script may run, and nothing may be fetched. */
export function documentOf(
  page: Page,
  { assets, cspSource, language, bundle }: Surroundings,
): string {
  const nonce = randomUUID();
  const policy = [
    "default-src 'none'",
    "base-uri 'none'",
    "form-action 'none'",
    `script-src 'nonce-${nonce}'`,
    `style-src ${cspSource} ${EMPTY_STYLE}`,
    `font-src ${cspSource}`,
  ];
  // With no translation the page is in English, and a screen reader must read it as English.
  const lang = bundle ? encodeURIComponent(language) : 'en';
  // With no `<` in it, no text can end its element.
  const translation = JSON.stringify(bundle ?? {}).replaceAll('<', '\\u003c');
  return `<!doctype html>
<html lang="${lang}">
  <head>
    <meta charset="utf-8">
    <meta http-equiv="Content-Security-Policy" content="${policy.join('; ')}">
    <meta name="viewport" content="width=device-width, initial-scale=1">
    <title>Bureau</title>
    <link rel="stylesheet" href="${assets}/main.css">
  </head>
  <body>
    <div id="bureau" data-page="${page}"></div>
    <script id="translation" type="application/json">${translation}</script>
    <script type="module" nonce="${nonce}" src="${assets}/main.js"></script>
  </body>
</html>`;
}
