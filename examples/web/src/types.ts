export type Tone = 'neutral' | 'primary' | 'critical';
