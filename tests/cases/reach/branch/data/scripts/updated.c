void main()
{
	char now = "lives " + getplayerproperty(0, "lives") + " credits " + getplayerproperty(0, "credits") + " score " + getplayerproperty(0, "score");
	if (now != getglobalvar("shown"))
	{
		setglobalvar("shown", now);
		log(now + "\n");
	}
}
