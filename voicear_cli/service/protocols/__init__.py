"""The protocols of assistants that people already run. Each is a thin shell around `Assistant`."""
