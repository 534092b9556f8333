import { ConfirmDialog } from './ConfirmDialog';

export default { title: 'Overlays/ConfirmDialog', component: ConfirmDialog };

export const Destructive = {
  args: {
    open: true,
    title: 'Delete this address?',
    confirmLabel: 'Delete',
    tone: 'critical',
    onConfirm: () => {},
    onCancel: () => {},
  },
};
