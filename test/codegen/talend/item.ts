// Writes small Talend jobs as the XML of an `.item` file.

const escape = (text) => String(text).replace(/[&<>"\r\n\t]/g, (mark) => `&#${mark.charCodeAt(0)};`);

export function tag(name, attributes = {}, ...children) {
  const given = Object.entries(attributes).filter(([, value]) => value !== undefined);
  return `<${name}${given.map(([key, value]) => ` ${key}="${escape(value)}"`).join('')}>${children.flat().join('\n')}</${name}>`;
}

/** A boolean is a switch, and a list of objects a table. */
function parameters(settings) {
  return Object.entries(settings).map(([name, value]) => {
    if (!Array.isArray(value))
      return tag('elementParameter', { field: typeof value === 'boolean' ? 'CHECK' : 'TEXT', name, value });
    const cells = value
      .flatMap(Object.entries)
      .map(([elementRef, cell]) => tag('elementValue', { elementRef, value: cell }));
    return tag('elementParameter', { field: 'TABLE', name }, cells);
  });
}

/** `'id Integer!'` is not nullable. `['day Date', { pattern: '"yyyy"' }]` has more attributes. */
export function schema(columns, connector = 'FLOW', name = connector) {
  const elements = columns.map((column) => {
    const [text, more] = [column].flat();
    const [label, type = 'String'] = text.replace('!', '').split(' ');
    return tag('column', { name: label, type: `id_${type}`, nullable: !text.endsWith('!'), ...more });
  });
  return tag('metadata', { connector, name }, elements);
}

/** The component is the name without its number. `more` is XML: schemas, or a map's tables. */
export function node(name, settings = {}, ...more) {
  const componentName = name.replace(/_\d+$/, '');
  return tag('node', { componentName, posX: 0, posY: 0 }, parameters({ UNIQUE_NAME: name, ...settings }), ...more);
}

export function connect(source, target, label, connectorName = 'FLOW', { settings = {}, ...more } = {}) {
  return tag(
    'connection',
    { connectorName, label, source, target, metaname: label, lineStyle: 0, ...more },
    parameters(settings),
  );
}

/** `{ limit: ['Integer', 5], city: 'Lyon' }` */
export function context(values, name = 'Default') {
  const elements = Object.entries(values).map(([key, given]) => {
    const [type, value] = Array.isArray(given) ? given : ['String', given];
    return tag('contextParameter', { name: key, type: `id_${type}`, value });
  });
  return tag('context', { name }, elements);
}

export function item(...parts) {
  return tag(
    'talendfile:ProcessType',
    { 'xmlns:talendfile': 'urn:talend', defaultContext: 'Default' },
    ...parts.flat(Infinity),
  );
}

/** A source of rows, with `;` between the fields of each line. */
export function rowsNode(name, columns, lines) {
  const settings = {
    USE_INLINECONTENT: true,
    ROWSEPARATOR: '"\\n"',
    FIELDSEPARATOR: '";"',
    INLINECONTENT: lines.join('\n'),
  };
  return node(name, settings, schema(columns));
}

/** Writes them in the same way. */
export function fileNode(name, columns, file) {
  return node(name, { FILENAME: JSON.stringify(file), ROWSEPARATOR: '"\\n"', FIELDSEPARATOR: '";"' }, schema(columns));
}

export const trigger = (from, to, connector = 'SUBJOB_OK', more?) => connect(from, to, connector, connector, more);

/** Text as a Java literal. */
export const java = JSON.stringify;
