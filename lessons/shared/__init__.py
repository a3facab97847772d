"""What every page uses: the frame, text, settings, controls, figures and exercises."""
