"""What commands and buttons do: read the tap, call a use case, show the answer."""
