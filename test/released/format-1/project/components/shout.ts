import { defineComponent, inputColumn } from 'millrace';

export default defineComponent({
  title: 'Shout',
  description: 'Puts a column in capitals.',
  settings: { column: inputColumn('string').meta({ title: 'Column' }) },
  outputs: { out: { changes: ({ column }) => [column] } },

  eachRow(row, { settings, emit }) {
    emit.out({ [settings.column]: row[settings.column]?.toUpperCase() ?? null });
  },
});
