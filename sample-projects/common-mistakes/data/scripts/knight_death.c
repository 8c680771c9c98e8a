// Meant to survive any hit that was not blocked.
void main()
{
    void self = getlocalvar("self");
    if (getlocalvar("blocked") == 0)
    {
        changeentityproperty(self, "health", 1);
    }
}
