// A component on its way from the palette. Until the drop, a page may read only the types of what is dragged.

import type { ComponentOutline } from '../../model/outline.ts';

const COMPONENT = 'application/x-millrace-component';
const FITS_A_LINK = 'application/x-millrace-fits-a-link';

export function isPassedThrough({ inputs, outputs }: ComponentOutline): boolean {
  return inputs.length > 0 && outputs.some(({ role }) => role === 'main');
}

export function startComponentDrag(transfer: DataTransfer, component: ComponentOutline): void {
  transfer.setData(COMPONENT, component.name);
  if (isPassedThrough(component)) transfer.setData(FITS_A_LINK, component.name);
}

export const holdsComponent = ({ types }: DataTransfer) => types.includes(COMPONENT);
export const fitsALink = ({ types }: DataTransfer) => types.includes(FITS_A_LINK);
export const droppedComponent = (transfer: DataTransfer) => transfer.getData(COMPONENT);
