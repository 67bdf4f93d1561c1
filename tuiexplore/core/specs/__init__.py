"""What users type: SPECs, lists and ranges, with their registries, limits and errors."""
