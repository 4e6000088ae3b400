import { t } from '@vscode/l10n';
import { messageOf } from '../../core/errors';
import { markdownOf, parseHtml } from './html';
import { Unreadable, type Source } from './source';

/** Word wraps an encrypted document in the container of its old format. */
const OLD_CONTAINER = 'd0cf11e0';

export async function readDocx(bytes: Buffer): Promise<Source> {
  if (bytes.toString('hex', 0, 4) === OLD_CONTAINER) {
    throw new Unreadable(t`it is locked with a password, or in the old Word format`);
  }
  const { default: mammoth } = await import('mammoth');
  const { value, messages } = await mammoth
    .convertToHtml(
      { buffer: bytes },
      {
        styleMap: ["p[style-name='Title'] => h1:fresh"],
        convertImage: mammoth.images.imgElement(() => Promise.resolve({ src: '' })),
      },
    )
    .catch((error) => {
      throw new Unreadable(
        t`it is damaged, or no Word file (${messageOf(error).split(/ :|\n/)[0]!})`,
      );
    });

  const text = markdownOf((await parseHtml(value)).body);
  if (!text) throw new Unreadable(t`it holds no text`);
  const hasEquations = messages.some(({ message }) => message.includes('oMath'));
  const gaps = hasEquations ? [t`its equations are not read`] : [];
  return { text, converted: true, paged: false, gaps };
}
