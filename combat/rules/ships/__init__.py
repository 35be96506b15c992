"""What a ship is: its design, its stations and how they fail."""
