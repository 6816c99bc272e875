"""The source of everything in this folder that is generated: case, diagrams and tables."""
