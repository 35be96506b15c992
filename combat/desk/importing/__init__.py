"""The drop zone: read a file, show what it holds, and save what is chosen."""
