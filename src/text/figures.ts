/** The numbers in a text, each written one way: `1,200.0` and `1200` are the same figure. */
export function figuresIn(text: string): Set<string> {
  return new Set((text.match(/\d+(?:[.,]\d+)*/g) ?? []).map(canonicalFigure));
}

export function canonicalFigure(figure: string): string {
  return figure
    .replace(/,(?=\d{3})/g, '')
    .replace(/(\.\d*?)0+$/, '$1')
    .replace(/\.$/, '');
}
