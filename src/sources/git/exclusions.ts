import { t } from '@vscode/l10n';
import { holdsPrivateKey } from '../access';

// Files that no reviewer should read. Each reason is a label that stands beside the path.

export const MAX_BYTES = 1_000_000;
export const TOO_LARGE = t`it is over the limit of ${MAX_BYTES / 1e6} MB for a reviewed file`;
export const BINARY = t`it is a binary file`;
export const PRIVATE_KEY = t`it holds a private key, which is never sent to a model`;

const BY_NAME: [RegExp, string][] = [
  [/\.(lock|lockb|lockfile)$/, t`it is a lock file`],
  [/(^|\/)(package-lock\.json|npm-shrinkwrap\.json|packages\.lock\.json)$/, t`it is a lock file`],
  [/(^|\/)(pnpm-lock\.yaml|go(\.work)?\.sum|Package\.resolved)$/, t`it is a lock file`],
  [/[.-]min\.(m?js|css)$/, t`it is minified`],
  [/(\.([cm]?js|css|d\.ts)\.map|\.pb\.(go|cc|h)|_pb2(_grpc)?\.pyi?)$/, t`it is generated`],
  [/\.(png|jpe?g|gif|webp|ico|woff2?|[ot]tf|mp[34]|zip|gz|jar|wasm|exe|dll|so)$/i, BINARY],
];

const GENERATED = /^\W+(@generated\b|.*generated\b.*\bdo not (edit|modify)\b)/im;
const MINIFIABLE = /\.([cm]?js|css|json|svg)$/;
const MINIFIED_LINE_LENGTH = 1000;

export function excludedByName(path: string): string | undefined {
  return BY_NAME.find(([pattern]) => pattern.test(path))?.[1];
}

/** Judges a file by its versions. All must look generated, so a change cannot exempt itself. */
export function excludedByText(path: string, versions: string[]): string | undefined {
  if (versions.some(holdsPrivateKey)) return PRIVATE_KEY;
  if (versions.some(isLfsPointer)) return t`it is stored in Git LFS`;
  if (versions.every(isMarkedGenerated)) return t`it is generated`;
  if (MINIFIABLE.test(path) && versions.every(hasLongLines)) return t`it is minified`;
  return undefined;
}

function isLfsPointer(text: string): boolean {
  return /^version https:\/\/git-lfs\S+\noid \S+\nsize \d+\n?$/.test(text);
}

function isMarkedGenerated(text: string): boolean {
  return GENERATED.test(text.slice(0, 500).split('\n', 5).join('\n'));
}

function hasLongLines(text: string): boolean {
  return text.length / text.trimEnd().split('\n').length > MINIFIED_LINE_LENGTH;
}
