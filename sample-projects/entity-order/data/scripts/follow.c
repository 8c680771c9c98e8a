// Both followers run this. The one before the leader in the list reads last tick's post.
void main()
{
    void self = getlocalvar("self");

    if (!isempty(getglobalvar("posted_at")))
    {
        setlocalvar("ticks_behind", openborvariant("elapsed_time") - getglobalvar("posted_at"));
        changeentityproperty(self, "position", getglobalvar("posted_x"));
    }
}
