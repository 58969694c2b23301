// A user's gestures in the map editor.

import type { Locator } from 'playwright-core';
import type { StudioPage } from '../studio-page.ts';

export class MapPage {
  readonly editor: Locator;

  constructor(readonly studio: StudioPage) {
    this.editor = studio.page.locator('.map-editor');
  }

  async open(node: string): Promise<void> {
    await this.studio.node(node).dblclick();
    await this.editor.locator('[data-kind=input]').first().waitFor();
  }

  /** `Input orders`, `Variables` or `Output sales`. */
  table(name: string): Locator {
    return this.editor.getByRole('grid', { name, exact: true });
  }

  row(table: string, name: string): Locator {
    const has = this.studio.page.locator('[data-field=name]').getByText(name, { exact: true });
    return this.table(table).locator('[role=row]:not([data-kind=header])').filter({ has });
  }

  cell(table: string, name: string, field: 'name' | 'value' | 'type'): Locator {
    return this.row(table, name).locator(`[data-field=${field}]`);
  }

  /** A cell of the table's header, or its last row. */
  control(table: string, field: 'join' | 'match' | 'catches' | 'filter' | 'menu' | 'add'): Locator {
    return this.table(table).locator(`[data-field=${field}]`);
  }

  async choose(cell: Locator, option: string): Promise<void> {
    await cell.click();
    await this.studio.page.getByRole('option', { name: option }).first().click();
  }

  async shows(table: string, name: string, value: string): Promise<void> {
    await this.row(table, name).locator('.map-value').getByText(value, { exact: true }).waitFor();
  }

  async press(...keys: string[]): Promise<void> {
    for (const key of keys) await this.studio.page.keyboard.press(key);
  }
}
