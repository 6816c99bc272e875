"""The wiring, the buzzer's driver and their diagrams."""
