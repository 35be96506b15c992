// Stands in for Django's script for pop-up windows, which this admin never opens.
// That one listens for `unload`, which Chrome now reports as an error.
