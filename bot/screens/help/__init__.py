"""The screens that teach: the guide, the cards and the lesson."""
