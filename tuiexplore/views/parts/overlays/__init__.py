"""What is laid over a view's page: claims, a pin, labels, and a slide's choices."""
